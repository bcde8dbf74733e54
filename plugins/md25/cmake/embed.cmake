# Turns data into C initialisers. Run with cmake -P, and ROOT and OUT set to the source tree and to
# the folder to write in.

# Appends an entry for each file that matches `pattern` in `folder`, named from `prefix`.
function(embed folder pattern prefix)
  file(GLOB names RELATIVE ${ROOT}/${folder} ${ROOT}/${folder}/${pattern})
  foreach(name IN LISTS names)
    file(READ ${ROOT}/${folder}/${name} digits HEX)
    string(LENGTH "${digits}" length)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(APPEND entries
      "{\"${prefix}${name}\", {(const uint8_t[]){${bytes}0}, ${length} / 2}},\n")
  endforeach()
  set(entries "${entries}" PARENT_SCOPE)
endfunction()

embed(scripts/anim *.lua scripts/anim/)
embed(scripts/anim common/*.lua scripts/anim/)
embed(data/framegroups players/md25/*.framegroups "")
embed(data/framegroups players/classic/*.framegroups "")
embed(data/layouts *.lua layouts/)
embed(data/layouts *.txt layouts/)
embed(data/layouts *.framegroups layouts/)
file(WRITE ${OUT}/stock_files.inc "${entries}")

file(STRINGS ${ROOT}/data/md2-normals.tsv rows REGEX "^[0-9]")
list(TRANSFORM rows REPLACE "^[0-9]+\t([^\t]+)\t([^\t]+)\t([-.0-9]+).*" "{\\1F, \\2F, \\3F},\n")
file(WRITE ${OUT}/md2_normals.inc ${rows})
