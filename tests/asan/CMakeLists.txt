# The emulated tests, on front ends and kernels that are built with AddressSanitizer and UBSan.
# The emulator and the tests themselves are not, so their objects serve as they are.
set(checks -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)

add_library(warpcv_asan_front_ends OBJECT ${WARPCV_HOST_SOURCES})
warpcv_compile_front_ends(warpcv_asan_front_ends)
warpcv_embed_fusion_headers("${WARPCV_SOURCE_DIR}")

add_library(warpcv_asan_kernels OBJECT)
warpcv_emulate_kernels(warpcv_asan_kernels ${WARPCV_KERNEL_SOURCES})

# Checks are calls, not inline code, so that there is less to compile. The ordinary build has the
# warnings; here the checks would cause false ones.
foreach(target warpcv_asan_front_ends warpcv_asan_kernels)
  target_compile_options(${target} PRIVATE
    ${checks} -Og -g1 -w --param=asan-instrumentation-with-call-threshold=0)
endforeach()

add_executable(warpcv_tests_asan ../support/backend_emulator.cpp)
target_link_libraries(warpcv_tests_asan PRIVATE warpcv_tests_objects warpcv_asan_front_ends
  warpcv_asan_kernels warpcv_emulator ${CMAKE_DL_LIBS})
target_link_options(warpcv_tests_asan PRIVATE ${checks})
warpcv_compile_options(warpcv_tests_asan)

# The seeded tests of random shapes and parameters, and those of hostile values.
set(properties *Random*:*BadInput*:*SinglePixels*:*Errors*:Jpeg*)
foreach(shard RANGE 3)
  add_test(NAME asan_${shard} COMMAND warpcv_tests_asan --gtest_brief=1 --gtest_filter=${properties})
  set_tests_properties(asan_${shard} PROPERTIES LABELS asan
    ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard};UBSAN_OPTIONS=print_stacktrace=1")
endforeach()
