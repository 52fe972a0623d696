// SPDX-License-Identifier: Apache-2.0
// A program that uses OpenCV but not WarpCV, and so has loaded OpenCV's stubs before its plug-in.
#include <opencv2/core.hpp>

#include <dlfcn.h>

#include <cstdio>

int main()
{
    std::printf("A host on OpenCV %s loads a plug-in.\n", cv::getVersionString().c_str());
    void* plugin = dlopen(PLUGIN, RTLD_NOW | RTLD_LOCAL);
    if (plugin == nullptr) {
        std::puts(dlerror());
        return 1;
    }
    return reinterpret_cast<int (*)()>(dlsym(plugin, "pluginMain"))();
}
