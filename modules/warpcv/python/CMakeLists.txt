# The Python package, in python/warpcv of the build folder.
if(OpenCV_CUDA_VERSION)
  message(FATAL_ERROR "WarpCV's Python package needs an OpenCV without CUDA. For cv2.warpcv, build "
    "WarpCV as a module of OpenCV.")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Extension.cmake")

set(package "${PROJECT_BINARY_DIR}/python/warpcv")
# With nanobind's library in a package of its own, one build serves Python 3.10 and later.
warpcv_add_python_extension("${package}" CLASSES classes OPENCV_HEADERS ${OpenCV_INCLUDE_DIRS}
  OPTIONS BACKEND_MODULE nanobind_backend)
warpcv_compile_options(warpcv_python)
warpcv_precompile(warpcv_python nanobind/nanobind.h nanobind/stl/string.h nanobind/stl/vector.h
  opencv2/core/cuda.hpp opencv2/imgproc.hpp cuda_runtime_api.h functional list map optional)

if(SKBUILD)
  # A wheel has the library and OpenCV inside its one module, and NVIDIA's wheels beside it.
  target_sources(warpcv_python PRIVATE ${WARPCV_HOST_OBJECTS} ${WARPCV_DEVICE_OBJECTS})
  warpcv_link_core_layer(warpcv_python)
  target_link_libraries(warpcv_python
    PRIVATE opencv_core opencv_imgproc ${WARPCV_IMGCODECS} CUDA::cudart ${CMAKE_DL_LIBS})
  target_link_options(warpcv_python
    PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map")
  if(CUDAToolkit_VERSION_MAJOR EQUAL 13)
    set_target_properties(warpcv_python PROPERTIES INSTALL_RPATH "$ORIGIN/../nvidia/cu13/lib")
  else()
    set_target_properties(warpcv_python PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
  if(WARPCV_OPENCV_LICENSES)
    install(DIRECTORY "${WARPCV_OPENCV_LICENSES}" DESTINATION "${SKBUILD_METADATA_DIR}"
      COMPONENT python)
  endif()
else()
  target_link_libraries(warpcv_python PRIVATE warpcv CUDA::cudart)
endif()

# Only a build within OpenCV links this. It is compiled here so that the lint sees it.
add_library(warpcv_python_contrib OBJECT EXCLUDE_FROM_ALL src/contrib/cv2_classes.cpp)
target_include_directories(warpcv_python_contrib PRIVATE src "${PROJECT_SOURCE_DIR}/include")
target_include_directories(warpcv_python_contrib SYSTEM PRIVATE "${NB_DIR}/include")
target_link_libraries(warpcv_python_contrib PRIVATE opencv_core Python::Module)
warpcv_compile_options(warpcv_python_contrib)

nanobind_add_stub(warpcv_python_stubs MODULE warpcv._native RECURSIVE
  PYTHON_PATH "${PROJECT_BINARY_DIR}/python" OUTPUT_PATH "${package}"
  OUTPUT "${package}/_native/__init__.pyi" "${package}/_native/presets.pyi"
  DEPENDS warpcv_python)

install(TARGETS warpcv_python DESTINATION warpcv COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY "${package}" DESTINATION . COMPONENT python EXCLUDE_FROM_ALL
  FILES_MATCHING PATTERN "*.py" PATTERN "*.pyi" PATTERN py.typed PATTERN __pycache__ EXCLUDE)
