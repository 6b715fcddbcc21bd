# A script. Writes OUTPUT, a C++ file in which FUNCTION returns the names and texts of FILES.

set(code "#include \"tb/unit/source.h\"\n\n")
string(APPEND code "const std::vector<rastersim::SourceFile>& rastersim::${FUNCTION}() {\n")
string(APPEND code "  static const std::vector<SourceFile> files{\n")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ "${path}" text)
  string(APPEND code "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}  };\n  return files;\n}\n")
