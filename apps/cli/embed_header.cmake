# Joins the headers that generated C++ includes into one, and writes that to FILE as a list of bytes.
# Usage: cmake -DOUTPUT=FILE "-DHEADERS=A;B" -P embed_header.cmake
cmake_minimum_required(VERSION 3.21)

set(joined "")
foreach(header IN LISTS HEADERS)
  file(READ "${header}" text)
  string(APPEND joined "${text}")
endforeach()
string(REGEX REPLACE "#include \"stance/[^\n]*\n" "" joined "${joined}")
string(HEX "${joined}" bytes)
string(REPEAT "." 48 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}" "${bytes}\n")
