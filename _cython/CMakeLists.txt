# Builds every _nx_spatial/*/*.pyx. A kernel with the line "# build: per-cpu" is translated once
# and compiled for each CPU variant, into a subfolder of that name; __init__.py picks one.
cmake_minimum_required(VERSION 3.21...4.0)
project(nx_spatial LANGUAGES C)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

option(NX_SPATIAL_CHECKED "Check the bounds of every memoryview access" OFF)
option(NX_SPATIAL_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(NX_SPATIAL_PRIVATE_LAYOUTS "Read CPython's objects directly, where their layout is known" ON)
option(NX_SPATIAL_CPU_VARIANTS "Build the AVX2 and AVX-512 variants too, on x86-64" ON)
set(NX_SPATIAL_TRANSLATED "" CACHE PATH
    "The folder of an earlier build of the same sources, whose C is compiled without running Cython")

# For development: after a change of branch, most kernels have been compiled before.
find_program(ccache ccache)
if(ccache AND SKBUILD_STATE STREQUAL "editable" AND NOT DEFINED CMAKE_C_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER ${ccache})
endif()

if(NOT NX_SPATIAL_PRIVATE_LAYOUTS)
  add_compile_definitions(NX_SPATIAL_PUBLIC_API_ONLY)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(package _nx_spatial)
set(directives language_level=3,wraparound=False,cdivision=True,auto_pickle=False)
if(NOT NX_SPATIAL_CHECKED)
  string(APPEND directives ,boundscheck=False,initializedcheck=False)
endif()

# Every variant must round alike, so a multiplication is never fused with an addition.
if(MSVC)
  if(MSVC_VERSION LESS 1930)
    message(FATAL_ERROR "Visual Studio 2022 or later is needed: earlier ones fuse multiply-add")
  endif()
  add_compile_options(/fp:precise)
  set(avx2_flags /arch:AVX2)
  set(avx512_flags /arch:AVX512)
else()
  add_compile_options(-ffp-contract=off -fno-math-errno)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vpopcntdq)
endif()
if(NX_SPATIAL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g -O1)
  add_link_options(-fsanitize=address,undefined)
endif()

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" gnu_x86_64)
check_symbol_exists(_M_X64 "" msvc_x86_64)
set(variants baseline)
if(NX_SPATIAL_CPU_VARIANTS AND (gnu_x86_64 OR msvc_x86_64))
  list(APPEND variants avx2 avx512)
endif()

# `module` is a path within the package, without a suffix; `variant` is a CPU variant or ".".
# `translation` is the target that makes its C.
function(add_extension module variant translation)
  cmake_path(GET module FILENAME name)
  cmake_path(REPLACE_FILENAME module ${variant} OUTPUT_VARIABLE folder)
  string(MAKE_C_IDENTIFIER ${module}_${variant} target)
  Python_add_library(${target} MODULE WITH_SOABI ${CMAKE_BINARY_DIR}/${module}.c)
  # The variants share a name, so on Windows their import libraries need their own folders too.
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder}
                        ARCHIVE_OUTPUT_DIRECTORY ${folder} PDB_OUTPUT_DIRECTORY ${folder})
  target_include_directories(${target} PRIVATE ${package})
  target_compile_options(${target} PRIVATE ${${variant}_flags})
  add_dependencies(${target} ${translation})
  install(TARGETS ${target} DESTINATION ${package}/${folder})
endfunction()

# Appends to `sources` a file and all that it cimports. Cython's own depfile would not do: its paths
# are relative to the source folder, where CMake expects the build folder.
function(collect_sources file)
  if(EXISTS ${file} AND NOT file IN_LIST sources)
    list(APPEND sources ${file})
    file(STRINGS ${file} imports REGEX "^from ${package}\\.[a-z_0-9.]+ cimport")
    list(TRANSFORM imports REPLACE "^from ([a-z_0-9.]+) .*" "\\1")
    list(TRANSFORM imports REPLACE "\\." "/")
    foreach(imported ${imports})
      collect_sources(${CMAKE_SOURCE_DIR}/${imported}.pxd)
    endforeach()
    set(sources ${sources} PARENT_SCOPE)
  endif()
endfunction()

# Adds a target that makes the C of some `modules` of one folder from `sources`. Further arguments go
# to Cython.
function(translate target modules sources)
  list(TRANSFORM modules REPLACE "(.+)" "${CMAKE_BINARY_DIR}/\\1.c" OUTPUT_VARIABLE outputs)
  list(GET outputs 0 first)
  cmake_path(GET first PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  if(NX_SPATIAL_TRANSLATED)
    list(TRANSFORM modules REPLACE "(.+)" "${NX_SPATIAL_TRANSLATED}/\\1.c" OUTPUT_VARIABLE sources)
    set(command ${CMAKE_COMMAND} -E copy ${sources} ${folder})
  else()
    set(command Python::Interpreter -m cython ${ARGN})
  endif()
  add_custom_command(OUTPUT ${outputs} COMMAND ${command} DEPENDS ${sources}
                     WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} VERBATIM)
  add_custom_target(${target} DEPENDS ${outputs})
endfunction()

# Builds kernels of one folder, which one run of Cython translates.
function(add_kernels)
  set(sources "")
  foreach(module ${ARGV})
    collect_sources(${root}/${module}.pyx)
    collect_sources(${root}/${module}.pxd)
  endforeach()
  cmake_path(GET ARGV0 PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${ARGV0}_c translation)
  list(TRANSFORM ARGV REPLACE "(.+)" "${package}/\\1.pyx" OUTPUT_VARIABLE files)
  translate(${translation} "${ARGV}" "${sources}" --shared=${package}._shared -X ${directives}
            ${files} -o ${CMAKE_BINARY_DIR}/${folder})
  foreach(module ${ARGV})
    file(STRINGS ${root}/${module}.pyx per_cpu REGEX "^# build: per-cpu")
    if(per_cpu)
      foreach(variant ${variants})
        add_extension(${module} ${variant} ${translation})
      endforeach()
    else()
      add_extension(${module} . ${translation})
    endif()
  endforeach()
endfunction()

# Cython's memoryview support is compiled once, for all kernels to share.
translate(_shared_c _shared "" --generate-shared=${CMAKE_BINARY_DIR}/_shared.c)
add_extension(_shared . _shared_c)

# Starting Cython takes longer than translating a kernel, so a clean build goes folder by folder.
# An editable one goes kernel by kernel, so that an edit rebuilds no more than it must.
set(root ${CMAKE_SOURCE_DIR}/${package})
file(GLOB modules RELATIVE ${root} CONFIGURE_DEPENDS ${root}/*/*.pyx)
list(TRANSFORM modules REPLACE "\\.pyx$" "")
if(SKBUILD_STATE STREQUAL "editable")
  foreach(module ${modules})
    add_kernels(${module})
  endforeach()
else()
  list(TRANSFORM modules REPLACE "/.*" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  foreach(folder ${folders})
    set(kernels ${modules})
    list(FILTER kernels INCLUDE REGEX "^${folder}/")
    add_kernels(${kernels})
  endforeach()
endif()

install(DIRECTORY ${package} DESTINATION . FILES_MATCHING
        PATTERN "*.py" PATTERN "*.pyi" PATTERN py.typed PATTERN __pycache__ EXCLUDE)
