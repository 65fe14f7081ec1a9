"""A world that has inheritance, parts, lists of states, formulas, `best`, `defer`, `freeze` and a time scale."""

ATTACK = """
    constant | value
    WINDUP   | 0.2s
    DAMAGE   | 1

    state   | kind  | on           | if      | do                      | to
    Windup  |       | after WINDUP |         |                         | Strike
            |       | Hit          | wounded |                         | Stagger
    Strike  |       | enter        |         | say "hits for {DAMAGE}" |
            |       | after 0.1s   |         |                         | End
    End     | final |              |         |                         |
"""

ENEMY = """
    constant | value
    MAX_HP   | 10
    BUFFER   | 8 ticks

    variable                       | type    | start
    hp                             | int     | MAX_HP
    x                              | float   | 0.5
    wounded                        | formula | hp < MAX_HP * 0.75
    near(who: agent, range: float) | formula | distance(x, 0, who.x, 0) < range

    state   | kind       | on         | if | do                      | to
    Think   |            | Hit        |    | hp -= 4; freeze 3 ticks | Stagger
            |            | Taunt      |    |                         | Stagger
    Jab     | use attack | done       |    |                         | Think
    Stagger |            | after 0.3s |    |                         | Think
            |            | Taunt      |    |                         | defer BUFFER
"""

BOSS = """
    state | kind
    *     | use enemy with MAX_HP = 12, BUFFER = 1.5s
    Slam  | use attack with WINDUP = 0.5s, DAMAGE = 3

    state       | on         | if              | do              | to
    Think       | Taunt      |                 | timescale = 0.5 | Slam/Strike
                | after 0.2s | near(self, 2.5) |                 | best Jab: hp / 8, Slam: 1.25
    Slam        | done       |                 |                 | Think
    Jab, Slam   | Parry      |                 |                 | Stagger
    Slam/Windup | Feint      |                 |                 | End
"""

SCRIPT = """
    at | agent | event
    2  | boss  | Hit
    4  | boss  | Taunt
    70 | boss  | Parry
"""

SHEETS = {"attack": ATTACK, "enemy": ENEMY, "boss": BOSS, "script": SCRIPT}
