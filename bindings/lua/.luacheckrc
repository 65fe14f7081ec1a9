std = "min"
max_line_length = 120
exclude_files = { "build.luarocks" }

files["love"] = { std = "luajit+love" }
files["tests/love"] = { std = "luajit+love", globals = { "love" } }
files["examples/bench.lua"] = { std = "luajit" }
files["types"] = { unused_args = false, ignore = { "241" } } -- Its classes are only written to.
