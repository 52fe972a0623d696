# Sets `result` to the private headers that a file includes, directly or not.
function(warpcv_find_kernel_headers result source_dir unread)
  set(found "")
  while(unread)
    list(POP_FRONT unread file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(STRINGS "${file}" headers REGEX "^#include \"")
    list(TRANSFORM headers REPLACE "^#include \"([^\"]+)\".*" "\\1")
    list(FILTER headers EXCLUDE REGEX "^opencv2/")
    foreach(header IN LISTS headers)
      list(FIND found "${header}" index)
      if(index EQUAL -1)
        list(APPEND found "${header}")
        list(APPEND unread "${source_dir}/${header}")
      endif()
    endforeach()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Installs the private headers that opencv2/warpcv/functors.cuh needs.
function(warpcv_install_kernel_headers source_dir destination)
  warpcv_find_kernel_headers(headers "${source_dir}"
    "${source_dir}/../../../include/opencv2/warpcv/functors.cuh")
  foreach(header IN LISTS headers)
    get_filename_component(folder "${header}" DIRECTORY)
    install(FILES "${source_dir}/${header}" DESTINATION "${destination}/${folder}" ${ARGN})
  endforeach()
endfunction()

# Embeds the headers from which NVRTC builds fused kernels, for runtime/fusion/compiler.cpp.
function(warpcv_embed_fusion_headers source_dir)
  set(root device/fusion/everything.cuh)
  warpcv_find_kernel_headers(headers "${source_dir}" "${source_dir}/${root}")
  set(names "")
  set(texts "")
  foreach(header ${root} ${headers} ../include/opencv2/warpcv/element_depth.hpp)
    file(READ "${source_dir}/${header}" text)
    string(REPLACE "../include/" "" name "${header}")
    string(APPEND names "\"${name}\",\n")
    string(APPEND texts "R\"header(${text})header\",\n")
  endforeach()
  string(SHA256 digest "${texts}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  file(CONFIGURE OUTPUT "${folder}/fusion_headers.inc" @ONLY CONTENT [[
constexpr const char* kHeaderNames[] = {@names@};
constexpr const char* kHeaderTexts[] = {@texts@};
constexpr const char* kHeadersDigest = "@digest@";
]])
  set_source_files_properties("${source_dir}/runtime/fusion/compiler.cpp" PROPERTIES
    INCLUDE_DIRECTORIES "${folder}")
endfunction()

# Sets `result` to the kernel files that need -fmad=false. Fused kernels never contract a product
# and a sum, and these must round as they do.
function(warpcv_find_fusible_kernels result source_dir)
  file(GLOB files "${source_dir}/arithm/elementwise/*.cu" "${source_dir}/imgproc/color/*.cu")
  set(${result} ${files} PARENT_SCOPE)
endfunction()
