# Joins the page, its style and its scripts into FILE.html, and writes that to FILE as a list of bytes. Bytes are used
# because compilers limit the length of a string literal.
# Usage: cmake -DFOLDER=FOLDER -DOUTPUT=FILE -P embed.cmake
cmake_minimum_required(VERSION 3.21)

function(read_text result path)
  file(READ "${path}" text)
  string(REPLACE "\r" "" text "${text}") # Browsers remove carriage returns before they hash the text.
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Computes the SHA-256 of a script or a style in base 64. The page's Content-Security-Policy allows only these hashes.
function(policy_hash result text)
  set(digits ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  string(SHA256 hex "${text}")
  set(encoded "")
  foreach(start RANGE 0 63 3)
    string(SUBSTRING "${hex}00" ${start} 3 twelve_bits)
    foreach(shift 6 0)
      math(EXPR place "(0x${twelve_bits} >> ${shift}) & 63")
      string(SUBSTRING ${digits} ${place} 1 digit)
      string(APPEND encoded ${digit})
    endforeach()
  endforeach()
  string(SUBSTRING ${encoded} 0 43 encoded)
  set(${result} "sha256-${encoded}=" PARENT_SCOPE)
endfunction()

# The modules are joined into one script, so their top-level names must differ. main.js comes last, because it is the
# only module that runs code when it loads.
file(GLOB modules "${FOLDER}/scripts/*.js")
list(APPEND modules "${CMAKE_CURRENT_LIST_DIR}/scripts/dom.js") # Every page uses this one.
list(REMOVE_DUPLICATES modules)
list(FILTER modules EXCLUDE REGEX "/main\\.js$")
set(SCRIPT "")
foreach(module IN LISTS modules ITEMS "${FOLDER}/scripts/main.js")
  read_text(source "${module}")
  string(APPEND SCRIPT "\n${source}")
endforeach()
string(REGEX REPLACE "\nimport [^;]*;" "" SCRIPT "${SCRIPT}")
string(REPLACE "\nexport " "\n" SCRIPT "${SCRIPT}")

read_text(common_style "${CMAKE_CURRENT_LIST_DIR}/common.css")
read_text(STYLE "${FOLDER}/page.css")
string(PREPEND STYLE "${common_style}")
policy_hash(SCRIPT_HASH "${SCRIPT}")
policy_hash(STYLE_HASH "${STYLE}")
read_text(page "${FOLDER}/page.html")
string(CONFIGURE "${page}" page @ONLY)
file(WRITE "${OUTPUT}.html" "${page}")

file(READ "${OUTPUT}.html" bytes HEX)
string(REPEAT "." 48 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}" "${bytes}\n")
