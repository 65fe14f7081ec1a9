#!/usr/bin/env python3
"""Times the compiler on one 24-state chart, written for Stance and for Boost.MSM. Needs Boost's headers.

Each state has enter, update and exit code, and two transitions: to the next state and, with a guard, to the first.
"""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[1] / "include"
STATES = 24
OWNER = "struct Hero { int entered = 0, left = 0, hp = 1; float time = 0; };"


def each_state(template: str, separator: str = "\n") -> str:
    return separator.join(template.replace("@next", str((n + 1) % STATES)).replace("@", str(n)) for n in range(STATES))


def stance_source() -> str:
    classes = each_state("""
        struct S@ : stance::State<Hero> {
          void enter(Context& c) const override { c.owner().entered += @; }
          void update(Context& c, float dt) const override { c.owner().time += dt * @; }
          void exit(Context& c) const override { c.owner().left += @; }
        };""")
    rules = each_state("""
        .state<S@>("S@")
        .rule({.state = "S@", .on = "Next", .to = "S@next"})
        .rule({.state = "S@", .on = "Hit", .when = alive, .to = "S0"})""")
    return f"""
        #include <stance/stance.hpp>
        {OWNER}
        {classes}
        bool alive(const Hero& hero) {{ return hero.hp > 0; }}
        int main() {{
          Hero hero;
          stance::Machine<Hero> machine;
          machine.start(hero, stance::Builder<Hero>{{"hero"}} {rules}.build().value());
          machine.send(hero, "Next");
          machine.update(hero, 0.5f);
          machine.send(hero, "Hit");
          return hero.entered;
        }}"""


def msm_source() -> str:
    classes = each_state("""
        struct S@ : state<> {
          template <class E, class M> void on_entry(const E&, M& m) { m.hero.entered += @; }
          template <class E, class M> void on_exit(const E&, M& m) { m.hero.left += @; }
          struct Update {
            template <class M, class S, class T> void operator()(const Tick& e, M& m, S&, T&) {
              m.hero.time += e.dt * @;
            }
          };
          struct internal_transition_table : boost::mpl::vector<Internal<Tick, Update>> {};
        };""")
    rows = each_state("Row<S@, Next, S@next>, Row<S@, Hit, S0, none, Alive>", ",\n")
    return f"""
        #define BOOST_ALLOW_DEPRECATED_HEADERS
        #define BOOST_BIND_GLOBAL_PLACEHOLDERS
        #define BOOST_MPL_CFG_NO_PREPROCESSED_HEADERS
        #define BOOST_MPL_LIMIT_VECTOR_SIZE 50
        #define BOOST_MPL_LIMIT_MAP_SIZE 50
        #include <boost/msm/back/state_machine.hpp>
        #include <boost/msm/front/functor_row.hpp>
        #include <boost/msm/front/state_machine_def.hpp>
        using namespace boost::msm::front;
        {OWNER}
        struct Next {{}};
        struct Hit {{}};
        struct Tick {{ float dt; }};
        struct Alive {{
          template <class M, class S, class T> bool operator()(const Hit&, M& m, S&, T&) {{ return m.hero.hp > 0; }}
        }};
        {classes}
        struct Chart : state_machine_def<Chart> {{
          Hero hero;
          using initial_state = S0;
          struct transition_table : boost::mpl::vector<{rows}> {{}};
        }};
        int main() {{
          boost::msm::back::state_machine<Chart> machine;
          machine.start();
          machine.process_event(Next{{}});
          machine.process_event(Tick{{0.5f}});
          machine.process_event(Hit{{}});
          return machine.hero.entered;
        }}"""


def user_seconds(file: Path, standard: str, level: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    command = [os.environ.get("CXX", "g++"), f"-std={standard}", level, f"-I{INCLUDE}", "-c", file.name]
    subprocess.run(command, cwd=file.parent, env={**os.environ, "CCACHE_DISABLE": "1"}, check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    sources = {
        "Stance": ("c++20", stance_source()),
        "Stance's headers alone": ("c++20", "#include <stance/stance.hpp>"),
        "Boost.MSM": ("c++17", msm_source()),  # Boost 1.74's does not compile as C++20
    }
    print(f"Seconds of user CPU time, median of {runs} runs")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "chart.cpp"
        for name, (standard, source) in sources.items():
            file.write_text(source + "\n")
            print(f"{name:24}", end="")
            for level in ("-O2", "-O0"):
                seconds = statistics.median(user_seconds(file, standard, level) for _ in range(runs))
                print(f"  {level} {seconds:5.2f}", end="", flush=True)
            print()


if __name__ == "__main__":
    main()
