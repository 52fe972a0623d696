// SPDX-License-Identifier: Apache-2.0
// A Python interpreter with the emulated library linked in. A program's symbols take precedence
// over those of the libraries that it loads, so cv2 calls this library and the emulator's runtime.

// These are included only so that they are compiled even without a build of cv2.
#include "pyopencv_warpcv.hpp"
#include "python_warpcv.hpp"

int main(int argc, char** argv)
{
    return Py_BytesMain(argc, argv);
}
