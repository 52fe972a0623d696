// SPDX-License-Identifier: Apache-2.0
// Python, with the emulated library linked in. A program's symbols come before those of what it
// loads, so cv2 then calls that library and the emulator's runtime.

// Only so that they are checked without a build of cv2.
#include "pyopencv_warpcv.hpp"
#include "python_warpcv.hpp"

int main(int argc, char** argv)
{
    return Py_BytesMain(argc, argv);
}
