// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/compiler.hpp"

#include "runtime/optional_library.hpp"

#include <memory>

namespace cv::warpcv::detail {
namespace {

// The build writes this. It defines kHeaderNames, kHeaderTexts and kHeadersDigest.
#include <fusion_headers.inc>

const char* const kName = "warpcv::Fusion";

struct Nvrtc {
    int (*createProgram)(void** program, const char* source, const char* name, int headers,
                         const char* const* texts, const char* const* names) = nullptr;
    int (*destroyProgram)(void** program) = nullptr;
    int (*compileProgram)(void* program, int count, const char* const* options) = nullptr;
    int (*getLogSize)(void* program, size_t* size) = nullptr;
    int (*getLog)(void* program, char* log) = nullptr;
    int (*getCubinSize)(void* program, size_t* size) = nullptr;
    int (*getCubin)(void* program, char* cubin) = nullptr;
    int version = 0; ///< In the form of CUDART_VERSION.

    explicit Nvrtc(const Caller& caller)
    {
        const std::string file = "libnvrtc.so." + std::to_string(CUDART_VERSION / 1000);
        int (*getVersion)(int* major, int* minor) = nullptr;
        findFunction(caller, file, "nvrtcVersion", getVersion);
        findFunction(caller, file, "nvrtcCreateProgram", createProgram);
        findFunction(caller, file, "nvrtcDestroyProgram", destroyProgram);
        findFunction(caller, file, "nvrtcCompileProgram", compileProgram);
        findFunction(caller, file, "nvrtcGetProgramLogSize", getLogSize);
        findFunction(caller, file, "nvrtcGetProgramLog", getLog);
        findFunction(caller, file, "nvrtcGetCUBINSize", getCubinSize);
        findFunction(caller, file, "nvrtcGetCUBIN", getCubin);
        int major = 0;
        int minor = 0;
        checkStatus(caller, "NVRTC", getVersion(&major, &minor));
        version = 1000 * major + 10 * minor;
    }
};

const Nvrtc& nvrtc()
{
    static const Nvrtc functions{Caller(kName)};
    return functions;
}

std::vector<std::string> optionsFor(int architecture)
{
    // Contraction would merge one call's product with the next call's sum, and change the result.
    std::vector<std::string> options{"--std=c++17", "--device-as-default-execution-space",
                                     "--fmad=false",
                                     "--gpu-architecture=sm_" + std::to_string(architecture)};
    // From this version NVRTC would keep a second copy in the driver's cache.
    if (nvrtc().version >= 12090)
        options.emplace_back("--no-cache");
    return options;
}

std::string fetch(void* program, int (*getSize)(void*, size_t*), int (*get)(void*, char*))
{
    size_t size = 0;
    checkStatus(Caller(kName), "NVRTC", getSize(program, &size));
    std::string bytes(size, '\0');
    checkStatus(Caller(kName), "NVRTC", get(program, bytes.data()));
    return bytes;
}

} // namespace

std::string compilerIdentity(int architecture)
{
    std::string identity = std::to_string(nvrtc().version) + ' ' + kHeadersDigest;
    for (const std::string& option : optionsFor(architecture))
        identity += ' ' + option;
    return identity + '\n';
}

bool compilerMatchesLibrary()
{
    return nvrtc().version == CUDART_VERSION;
}

std::string compile(const std::string& source, int architecture)
{
    const Caller caller(kName);
    const Nvrtc& functions = nvrtc();
    void* program = nullptr;
    checkStatus(caller, "NVRTC",
                functions.createProgram(&program, source.c_str(), "fused.cu",
                                        std::size(kHeaderNames), kHeaderTexts, kHeaderNames));
    const std::unique_ptr<void*, int (*)(void**)> owner(&program, functions.destroyProgram);
    const std::vector<std::string> options = optionsFor(architecture);
    std::vector<const char*> texts(options.size());
    std::transform(options.begin(), options.end(), texts.begin(),
                   [](const std::string& option) { return option.c_str(); });
    if (functions.compileProgram(program, static_cast<int>(texts.size()), texts.data()) != 0)
        caller.fail(Error::StsInternal,
                    source + fetch(program, functions.getLogSize, functions.getLog));
    return fetch(program, functions.getCubinSize, functions.getCubin);
}

} // namespace cv::warpcv::detail
