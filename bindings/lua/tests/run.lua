-- Runs the test files that are given as arguments. Each returns a table of functions.
package.path = arg[0]:gsub("run%.lua$", "?.lua") .. ";" .. package.path

local passed, failed = 0, 0
for _, path in ipairs(arg) do
  local tests, names = dofile(path), {}
  for name in pairs(tests) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local ok, err = xpcall(tests[name], function(raised) return debug.traceback(tostring(raised), 2) end)
    if ok then
      passed = passed + 1
    else
      failed = failed + 1
      io.stderr:write(("FAILED %s: %s\n%s\n\n"):format(path, name, err))
    end
  end
end
print(("%d passed, %d failed"):format(passed, failed))
-- Closing the state runs every finalizer, so that a memory checker sees real leaks only.
os.exit(failed == 0 and passed > 0 and 0 or 1, true)
