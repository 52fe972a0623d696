// SPDX-License-Identifier: Apache-2.0
// The part of cuBLAS and cuFFT that WarpCV calls, implemented with OpenCV's CPU functions. It tests
// WarpCV's code around those libraries, and is as strict about layout as they are.
#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/core.hpp>

#include <vector>

namespace {

using cv::Mat;

constexpr int kInvalidValue = 4;

bool isUsable(const Mat& matrix, size_t alignment)
{
    return reinterpret_cast<uintptr_t>(matrix.data) % alignment == 0 &&
           emulator::isInsideAllocation(matrix.data, matrix.dataend - matrix.data);
}

/// The matrices are column-major, so each Mat is a transpose.
template <class T, int Channels>
int multiply(bool transposesA, bool transposesB, int m, int n, int k, const T* alpha, T* a, int lda,
             T* b, int ldb, const T* beta, T* c, int ldc)
{
    const auto view = [](T* data, int lead, cv::Size size, bool transposed) {
        return Mat(transposed ? cv::Size(size.height, size.width) : size,
                   CV_MAKETYPE(cv::traits::Depth<T>::value, Channels), data,
                   lead * sizeof(T) * Channels);
    };
    const Mat left = view(b, ldb, {k, n}, transposesB);
    const Mat right = view(a, lda, {m, k}, transposesA);
    const Mat result = view(c, ldc, {m, n}, false);
    for (const Mat& matrix : {left, right, result}) {
        if (!isUsable(matrix, matrix.elemSize()))
            return kInvalidValue;
    }
    ++emulator::counters().launches;
    cv::gemm(left, right, *alpha, *beta == 0 ? Mat() : result.clone(), *beta, result,
             (transposesB ? cv::GEMM_1_T : 0) | (transposesA ? cv::GEMM_2_T : 0));
    return 0;
}

struct Plan {
    cv::Size size;
    bool byRows = false;
    int type = 0;
    void* work = nullptr;
};

constexpr size_t kWorkBytes = 256;

std::vector<Plan>& plans()
{
    static auto* const all = new std::vector<Plan>;
    return *all;
}

} // namespace

#define DEFINE_GEMM(name, T, channels)                                                             \
    int name(void*, int transa, int transb, int m, int n, int k, const void* alpha, void* a,       \
             int lda, void* b, int ldb, const void* beta, void* c, int ldc)                        \
    {                                                                                              \
        using Real = T;                                                                            \
        return multiply<Real, channels>(                                                           \
            transa != 0, transb != 0, m, n, k, static_cast<const Real*>(alpha),                    \
            static_cast<Real*>(a), lda, static_cast<Real*>(b), ldb,                                \
            static_cast<const Real*>(beta), static_cast<Real*>(c), ldc);                           \
    }

extern "C" {

DEFINE_GEMM(cublasSgemm_v2, float, 1)
DEFINE_GEMM(cublasCgemm_v2, float, 2)
DEFINE_GEMM(cublasDgemm_v2, double, 1)
DEFINE_GEMM(cublasZgemm_v2, double, 2)

int cublasCreate_v2(void** handle)
{
    ++emulator::counters().allocations;
    *handle = handle;
    return 0;
}

int cublasSetStream_v2(void* /*handle*/, cudaStream_t /*stream*/)
{
    return 0;
}

int cublasSetWorkspace_v2(void* /*handle*/, void* workspace, size_t bytes)
{
    return emulator::isInsideAllocation(workspace, bytes) ? 0 : kInvalidValue;
}

int cufftCreate(int* plan)
{
    const std::lock_guard lock(emulator::deviceMutex());
    ++emulator::counters().allocations;
    *plan = static_cast<int>(plans().size());
    plans().emplace_back();
    return 0;
}

int cufftDestroy(int plan)
{
    const std::lock_guard lock(emulator::deviceMutex());
    plans().at(plan) = {};
    return 0;
}

int cufftSetAutoAllocation(int /*plan*/, int /*allocates*/)
{
    return 0;
}

int cufftSetStream(int /*plan*/, cudaStream_t /*stream*/)
{
    return 0;
}

int cufftMakePlanMany(int plan, int rank, const int* sides, int* /*inembed*/, int /*istride*/,
                      int /*idist*/, int* /*onembed*/, int /*ostride*/, int /*odist*/, int type,
                      int batch, size_t* workBytes)
{
    const std::lock_guard lock(emulator::deviceMutex());
    plans().at(plan) = {{sides[rank - 1], rank == 2 ? sides[0] : batch}, rank == 1, type, nullptr};
    *workBytes = kWorkBytes;
    return 0;
}

int cufftSetWorkArea(int plan, void* work)
{
    const std::lock_guard lock(emulator::deviceMutex());
    plans().at(plan).work = work;
    return 0;
}

int cufftXtExec(int handle, void* input, void* output, int exponentSign)
{
    const std::lock_guard lock(emulator::deviceMutex());
    const Plan& plan = plans().at(handle);
    const int depth = (plan.type & 0x40) != 0 ? CV_64F : CV_32F;
    const bool fromReal = (plan.type & 2) != 0;
    const bool toReal = (plan.type & 4) != 0;
    const cv::Size half(plan.size.width / 2 + 1, plan.size.height);
    Mat src(toReal ? half : plan.size, CV_MAKETYPE(depth, fromReal ? 1 : 2), input);
    const Mat dst(fromReal ? half : plan.size, CV_MAKETYPE(depth, toReal ? 1 : 2), output);
    if (!isUsable(src, 2 * src.elemSize1()) || !isUsable(dst, 2 * dst.elemSize1()) ||
        !emulator::isInsideAllocation(plan.work, kWorkBytes))
        return kInvalidValue;
    ++emulator::counters().launches;

    // A real signal's spectrum is conjugate-symmetric, so a column whose mirror image is not stored
    // counts twice.
    std::vector<Mat> parts;
    cv::split(src, parts);
    parts.resize(2, Mat::zeros(src.size(), depth));
    Mat whole = Mat::zeros(plan.size, CV_MAKETYPE(depth, 2));
    cv::merge(parts, whole.colRange(0, src.cols));
    if (toReal) {
        for (int x = 1; 2 * x < whole.cols; ++x)
            whole.col(x) *= 2;
        src.setTo(cv::Scalar::all(NAN));
    }
    if (whole.cols > 1)
        cv::dft(whole, whole,
                (plan.byRows ? cv::DFT_ROWS : 0) | (exponentSign > 0 ? cv::DFT_INVERSE : 0));
    if (toReal)
        cv::extractChannel(whole, dst, 0);
    else
        whole.colRange(0, dst.cols).copyTo(dst);
    return 0;
}

} // extern "C"
