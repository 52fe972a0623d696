// SPDX-License-Identifier: Apache-2.0
// Stands in for NVRTC and for the driver's libraries of kernels. The host compiler makes a shared
// object of a fused kernel's source, and that is the "machine code".
#include "emulator/nvrtc.hpp"

#include "emulator/cupti.hpp"
#include "emulator/emulator.hpp"
#include "emulator/grid.hpp"

#include <cuda.h>
#include <nvrtc.h>
#include <opencv2/core.hpp>

#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

struct _nvrtcProgram : emulator::NvrtcProgram {}; // NOLINT(bugprone-reserved-identifier)

namespace {

/// The shared object's size follows this, and then its bytes.
constexpr std::string_view kSignature = "emulated";

using Entry = void (*)(const void* arguments);

constexpr const char* kEntrySource = R"(
extern "C" __attribute__((visibility("default"))) void entry(const void* arguments)
{
    warpcvFusedKernel(*static_cast<const Chain*>(arguments));
})";

/// A path in the temporary folder, whose file is removed with it.
struct TemporaryFile {
    std::string path;

    explicit TemporaryFile(const char* suffix) : path(cv::tempfile(suffix)) {}
    ~TemporaryFile() { std::remove(path.c_str()); }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    std::string text() const
    {
        std::ostringstream text;
        text << std::ifstream(path, std::ios::binary).rdbuf();
        return text.str();
    }
};

bool compileForHost(emulator::NvrtcProgram& program)
{
    const TemporaryFile source(".cpp");
    const TemporaryFile object(".so");
    const TemporaryFile log(".txt");
    // The precompiled header has what the first line includes.
    std::ofstream(source.path) << program.source.substr(program.source.find('\n')) << kEntrySource;
    const std::string command = WARPCV_COMPILE_FUSED_KERNEL " '" + source.path + "' -o '" +
                                object.path + "' 2> '" + log.path + "'";
    const bool succeeded = std::system(command.c_str()) == 0;
    program.log = log.text();
    const std::string bytes = object.text();
    const size_t size = bytes.size();
    program.code = kSignature;
    program.code.append(reinterpret_cast<const char*>(&size), sizeof size).append(bytes);
    return succeeded;
}

/// A kernel needs the emulator's symbols, which a Python module does not share by itself.
void shareOwnSymbols()
{
    Dl_info self{};
    dladdr(reinterpret_cast<void*>(shareOwnSymbols), &self);
    dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

} // namespace

bool emulator::passesRealNvrtc(NvrtcProgram& program, const std::vector<const char*>& options)
{
    static void* const library = dlopen(WARPCV_REAL_NVRTC, RTLD_LAZY | RTLD_DEEPBIND);
    CV_Assert(library != nullptr);
#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(library, #function))
    nvrtcProgram real = nullptr;
    REAL(nvrtcCreateProgram)
    (&real, program.source.c_str(), "test.cu", static_cast<int>(program.headerNames.size()),
     program.headerTexts.data(), program.headerNames.data());
    const nvrtcResult result =
        REAL(nvrtcCompileProgram)(real, static_cast<int>(options.size()), options.data());
    size_t size = 0;
    REAL(nvrtcGetProgramLogSize)(real, &size);
    program.log.resize(size);
    REAL(nvrtcGetProgramLog)(real, program.log.data());
    REAL(nvrtcDestroyProgram)(&real);
#undef REAL
    return result == NVRTC_SUCCESS;
}

nvrtcResult nvrtcVersion(int* major, int* minor)
{
    *major = CUDA_VERSION / 1000;
    *minor = CUDA_VERSION % 1000 / 10;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* prog, const char* src, const char* /*name*/,
                               int numHeaders, const char* const* headers,
                               const char* const* includeNames)
{
    *prog = new _nvrtcProgram{
        {src, {headers, headers + numHeaders}, {includeNames, includeNames + numHeaders}}};
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* prog)
{
    delete *prog;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram prog, int numOptions, const char* const* options)
{
    ++emulator::counters().compilations;
    const bool succeeded = !emulator::quirks().compilerFails &&
                           (!emulator::quirks().checksWithNvrtc ||
                            emulator::passesRealNvrtc(*prog, {options, options + numOptions})) &&
                           compileForHost(*prog);
    if (!succeeded)
        std::fputs(prog->log.c_str(), stderr);
    return succeeded ? NVRTC_SUCCESS : NVRTC_ERROR_COMPILATION;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram prog, size_t* logSizeRet)
{
    *logSizeRet = prog->log.size();
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram prog, char* log)
{
    prog->log.copy(log, prog->log.size());
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram prog, size_t* cubinSizeRet)
{
    *cubinSizeRet = prog->code.size();
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram prog, char* cubin)
{
    prog->code.copy(cubin, prog->code.size());
    return NVRTC_SUCCESS;
}

CUresult cuLibraryLoadData(CUlibrary* library, const void* code, CUjit_option* /*jitOptions*/,
                           void** /*jitOptionsValues*/, unsigned /*numJitOptions*/,
                           CUlibraryOption* /*libraryOptions*/, void** /*libraryOptionValues*/,
                           unsigned /*numLibraryOptions*/)
{
    const auto* bytes = static_cast<const char*>(code);
    if (std::string_view(bytes, kSignature.size()) != kSignature)
        return CUDA_ERROR_INVALID_IMAGE;
    std::streamsize size = 0;
    std::memcpy(&size, bytes + kSignature.size(), sizeof size);
    const TemporaryFile object(".so");
    std::ofstream(object.path, std::ios::binary)
        .write(bytes + kSignature.size() + sizeof size, size);
    shareOwnSymbols();
    *library = static_cast<CUlibrary>(dlopen(object.path.c_str(), RTLD_NOW));
    return *library != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_IMAGE;
}

CUresult cuLibraryUnload(CUlibrary library)
{
    dlclose(library);
    return CUDA_SUCCESS;
}

CUresult cuLibraryGetKernel(CUkernel* pKernel, CUlibrary library, const char* /*name*/)
{
    *pKernel = static_cast<CUkernel>(dlsym(library, "entry"));
    return *pKernel != nullptr ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction f, void** kernelParams,
                          void** /*extra*/)
{
    const emulator::ApiCall call;
    cudaLaunchConfig_t grid{};
    grid.gridDim = {config->gridDimX, config->gridDimY, config->gridDimZ};
    grid.blockDim = {config->blockDimX, config->blockDimY, config->blockDimZ};
    grid.dynamicSmemBytes = config->sharedMemBytes;
    const cudaError_t status =
        emulator::runGrid(grid, [&] { reinterpret_cast<Entry>(f)(kernelParams[0]); });
    return status == cudaSuccess ? CUDA_SUCCESS : CUDA_ERROR_LAUNCH_FAILED;
}
