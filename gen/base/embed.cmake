# Writes OUTPUT, a C table of the files NAMES under ROOT, sorted by name for binary search.
list(SORT NAMES)
set(rows "")
foreach(name IN LISTS NAMES)
  file(READ "${ROOT}/${name}" hex HEX)
  file(SIZE "${ROOT}/${name}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" literal "${hex}")
  string(APPEND rows "    {\"${name}\", \"${literal}\", ${size}},\n")
endforeach()
list(LENGTH NAMES count)
file(WRITE "${OUTPUT}" "#include \"base/resources.h\"

const TsResource ts_resource_table[] = {
${rows}};
const size_t ts_resource_count = ${count};
")
