# Writes OUTPUT, a header with a hash of the text TOOLCHAIN and of the contents of the files SOURCES.
set(identity "${TOOLCHAIN}")
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} contents)
  string(SHA256 identity "${identity}${contents}")
endforeach()
file(WRITE ${OUTPUT} "#pragma once\n#define SIGHTLINE_BAKE_IDENTITY \"${identity}\"\n")
