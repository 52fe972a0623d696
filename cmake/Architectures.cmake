# Settles CMAKE_CUDA_ARCHITECTURES for WarpCV's own folders. A parent project keeps its value.

# CMake fills the cache with nvcc's default, sm_52 or sm_75, as soon as any project enables CUDA.
# Its help text tells that from a value that someone chose.
get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
set(too_old "^([1-6][0-9]|7[0-4])(-|$)")
set(here ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
list(FILTER here INCLUDE REGEX "^[0-9]+")
list(FILTER here EXCLUDE REGEX "${too_old}")

if(help STREQUAL "CUDA architectures" AND CMAKE_CUDA_ARCHITECTURES MATCHES "^(52|75)$"
    AND CMAKE_CUDA_ARCHITECTURES STREQUAL "$CACHE{CMAKE_CUDA_ARCHITECTURES}"
    AND NOT DEFINED ENV{CUDAARCHS})
  # sm_86's code also runs on sm_89. A Jetson runs only code for its own GPU.
  set(chosen 75-real 80-real 86-real 90)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND chosen 87-real)
  endif()
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND chosen 120-real)
  endif()
  list(REMOVE_ITEM here 89-real 90-real)
  list(APPEND chosen ${here})
  list(REMOVE_DUPLICATES chosen)
  set(CMAKE_CUDA_ARCHITECTURES ${chosen})
  message(STATUS "WarpCV: set CMAKE_CUDA_ARCHITECTURES to native for a shorter build")
elseif(CMAKE_CUDA_ARCHITECTURES)
  set(given "${CMAKE_CUDA_ARCHITECTURES}")
  if(given MATCHES "^(all|all-major)$")
    string(MAKE_C_IDENTIFIER "${given}" name)
    string(TOUPPER "${name}" name)
    set(CMAKE_CUDA_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES_${name}})
  elseif(given STREQUAL "native" AND CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
    set(CMAKE_CUDA_ARCHITECTURES ${here})
  endif()
  list(FILTER CMAKE_CUDA_ARCHITECTURES EXCLUDE REGEX "${too_old}")
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    message(FATAL_ERROR
      "WarpCV needs a GPU from sm_75 on, and CMAKE_CUDA_ARCHITECTURES is ${given}.")
  endif()
endif()
message(STATUS "WarpCV: CUDA architectures ${CMAKE_CUDA_ARCHITECTURES}")
