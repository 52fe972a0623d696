# Gives the one source that needs it DLPack's header, if there is one. Any further arguments are more
# folders to look in.
function(warpcv_use_dlpack source_dir)
  find_path(WARPCV_DLPACK_INCLUDE_DIR dlpack/dlpack.h PATHS ${ARGN}
    DOC "Without it, the DLPack calls throw")
  if(WARPCV_DLPACK_INCLUDE_DIR)
    set_source_files_properties("${source_dir}/interop/dlpack.cpp" PROPERTIES
      COMPILE_DEFINITIONS WARPCV_HAVE_DLPACK INCLUDE_DIRECTORIES "${WARPCV_DLPACK_INCLUDE_DIR}"
      SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()
