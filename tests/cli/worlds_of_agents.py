"""Sheets whose agents see each other, share variables, and come and go. Run them at a rate of 10."""

# The tower's letter on tick 3 makes grunt#1 remove itself. Its last letter arrives on tick 5.
SIEGE = dict(
    director="""
        variable | type                 | start
        gold     | shared int           | 4
        mood     | shared calm, alarmed |

        state | on            | if                  | do                                            | to
        Rest  | after 2 ticks |                     |                                               | Wave
        Wave  | enter         |                     | spawn grunt count WAVE * 2 with hp = 3, x = 1 |
              |               | count(enemies) == 0 |                                               | Won
        Won   | enter         |                     | mood = alarmed                                |
    """,
    enemy="""
        variable | type
        hp       | int

        state | on    | if      | do                                                       | to
        Walk  | Hit   |         | hp -= value.amount; x -= value.knock                     |
              |       | hp <= 0 |                                                          | Gone
        Gone  | enter |         | send Curse to tower after 2 ticks with self; remove self |
    """,
    tower="""
        variable | type
        foe      | agent

        state | on    | if                            | do
        Scan  | tick  | count(enemies, it.hp > 0) > 0 | foe = lowest(enemies, distance(x,0,it.x,0))
        Fire  | enter |                               | gold -= 1; send Hit to foe with amount = 3, knock = 1.5
        *     | Curse |                               | mourn(value)

        state | on            | if                                                                 | to
        Scan  | tick          | alive(foe) and foe.in(Walk) and foe.hp < gold + 1 and mood == calm | Fire
        Fire  | after 4 ticks |                                                                    | Scan
    """,
    world="""
        constant | value
        WAVE     | 1

        variable | type
        x        | float

        event | type
        Hit   | amount: int, knock: float
        Curse | agent

        agent    | chart    | count    | group           | x
        director | director |          |                 |
        tower    | tower    |          | allies          | 5
        grunt    | enemy    | WAVE - 1 | enemies, ground |

        at | agent   | event | value
        9  | enemies | Hit   | amount = 1, knock = 0.5
    """,
)

# It spawns 100 sparks on every tick, and each is removed on the next.
FOUNTAIN = dict(
    source="state | on | do \n On | tick | spawn spark count 100",
    spark="state | on | do \n Fly | tick | remove self",
    cast="agent | chart | count \n source | source | \n spark | spark | 0",
)
