# Installs the private headers that opencv2/warpcv/functors.cuh is made of.
function(warpcv_install_kernel_headers source_dir destination)
  foreach(family IN ITEMS blob device functors runtime)
    install(DIRECTORY "${source_dir}/${family}" DESTINATION "${destination}" ${ARGN}
      FILES_MATCHING PATTERN "*.cuh" PATTERN "*.hpp")
  endforeach()
endfunction()
