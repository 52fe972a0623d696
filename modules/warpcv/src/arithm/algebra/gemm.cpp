// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/algebra.hpp"

#include "arguments/element_images.hpp"
#include "arguments/scratch_images.hpp"
#include "arithm/layout/layout_launch.hpp"
#include "arithm/steps.hpp"
#include "runtime/context.hpp"
#include "runtime/optional_library.hpp"

#include <climits>
#include <map>

namespace cv::warpcv {
namespace {

using namespace detail;

/// A matrix as an operand of cuBLAS.
struct Factor {
    const GpuMat& matrix;
    bool transposed;

    Size size() const { return transposed ? Size(matrix.rows, matrix.cols) : matrix.size(); }

    int leadingDimension() const
    {
        return matrix.rows == 1 ? matrix.cols : static_cast<int>(matrix.step / matrix.elemSize());
    }
};

/// The part of cuBLAS's stable C interface that is used. It is loaded at run time, so that the
/// build needs no cuBLAS header.
class Cublas {
public:
    explicit Cublas(const Caller& caller)
    {
        const std::string file = cv::format("libcublas.so.%d", CUDART_VERSION / 1000);
        findFunction(caller, file, "cublasCreate_v2", create_);
        findFunction(caller, file, "cublasSetStream_v2", setStream_);
        findFunction(caller, file, "cublasSetWorkspace_v2", setWorkspace_);
        findFunction(caller, file, "cublasSgemm_v2", gemms_[CV_32FC1]);
        findFunction(caller, file, "cublasCgemm_v2", gemms_[CV_32FC2]);
        findFunction(caller, file, "cublasDgemm_v2", gemms_[CV_64FC1]);
        findFunction(caller, file, "cublasZgemm_v2", gemms_[CV_64FC2]);
    }

    void queueProduct(const Call& call, Factor a, Factor b, double alpha, double beta,
                      const GpuMat& dst)
    {
        // A workspace per call keeps results bit-reproducible whatever other streams are doing.
        constexpr size_t kWorkspaceBytes = size_t{4} << 20;
        const Scratch workspace(call, kWorkspaceBytes);
        const PixelBytes alphaBytes(alpha, dst.type());
        const PixelBytes betaBytes(beta, dst.type());
        const std::lock_guard lock(mutex_);
        Handle handle = currentHandle(call);
        checkStatus(call, "cuBLAS", setStream_(handle, call.stream()));
        checkStatus(call, "cuBLAS", setWorkspace_(handle, workspace.data(), kWorkspaceBytes));
        // cuBLAS is column-major, so it sees each matrix transposed and the factors are swapped.
        checkStatus(call, "cuBLAS",
                    gemms_[dst.type()](handle, b.transposed ? 1 : 0, a.transposed ? 1 : 0, dst.cols,
                                       dst.rows, a.size().width, alphaBytes.bytes, b.matrix.data,
                                       b.leadingDimension(), a.matrix.data, a.leadingDimension(),
                                       betaBytes.bytes, dst.data,
                                       Factor{dst, false}.leadingDimension()));
    }

private:
    using Handle = void*;
    using Gemm = int(Handle, int transposesA, int transposesB, int m, int n, int k,
                     const void* alpha, const void* a, int, const void* b, int, const void* beta,
                     void* c, int);

    Handle currentHandle(const Call& call)
    {
        Handle& handle = handleOfContext_[contextId(call)];
        if (handle == nullptr) {
            const OutsideCapture mayAllocate;
            Handle created = nullptr;
            checkStatus(call, "cuBLAS", create_(&created));
            handle = created;
        }
        return handle;
    }

    int (*create_)(Handle*) = nullptr;
    int (*setStream_)(Handle, cudaStream_t) = nullptr;
    int (*setWorkspace_)(Handle, void*, size_t) = nullptr;
    std::map<int, Gemm*> gemms_; ///< Keyed by the matrix type.
    std::mutex mutex_;
    std::map<unsigned long long, Handle> handleOfContext_;
};

/// cuBLAS takes a step as a count of real or complex numbers, and needs them aligned to their size.
bool suitsCublas(const GpuMat& matrix)
{
    const device::Image view = viewOf(matrix);
    return view.alignment() % matrix.elemSize() == 0 && view.step / matrix.elemSize() <= INT_MAX;
}

/// Returns the matrix, or a copy of it in `scratch` if cuBLAS cannot read it where it is.
const GpuMat& readable(const Call& call, const GpuMat& matrix, std::optional<ScratchImage>& scratch)
{
    if (suitsCublas(matrix))
        return matrix;
    queueCopy(call, matrix, *scratch.emplace(call, matrix.size(), matrix.type(), Rows::Continuous));
    return **scratch;
}

void multiplyAdd(const Call& call, Factor a, Factor b, double alpha, std::optional<Factor> addend,
                 double beta, const GpuMat& dst)
{
    // Never destroyed: the driver may be gone by then.
    static auto* const cublas = new Cublas(call);
    std::optional<ScratchImage> scratchA;
    std::optional<ScratchImage> scratchB;
    std::optional<ScratchImage> scratchDst;
    const GpuMat& sum = suitsCublas(dst)
                            ? dst
                            : *scratchDst.emplace(call, dst.size(), dst.type(), Rows::Continuous);
    if (addend && addend->transposed)
        call.check(launchTranspose(pixelLaunch(call, addend->matrix, sum)));
    else if (addend && addend->matrix.data != sum.data)
        queueCopy(call, addend->matrix, sum);
    cublas->queueProduct(call, {readable(call, a.matrix, scratchA), a.transposed},
                         {readable(call, b.matrix, scratchB), b.transposed}, alpha,
                         addend ? beta : 0, sum);
    if (scratchDst)
        queueCopy(call, sum, dst);
}

} // namespace

void gemm(InputArray src1, InputArray src2, double alpha, InputArray src3, double beta,
          OutputArray dst, int flags, Stream& stream)
{
    Call call("warpcv::gemm", handleOf(stream));
    if ((flags & ~(GEMM_1_T | GEMM_2_T | GEMM_3_T)) != 0)
        call.fail(Error::StsBadFlag, cv::format("flags is %d; it must be of GemmFlags", flags));
    requireFinite(call, alpha, "alpha");
    requireFinite(call, beta, "beta");
    Source first(call, src1, "src1");
    Source second(call, src2, "src2");
    first.requireType(kFloatDepths, anyOf(1, 2));
    second.requireTypeOf(first);
    // These refer to the sources' headers, so they see any copy that keepApartFrom makes.
    const Factor a{*first, (flags & GEMM_1_T) != 0};
    const Factor b{*second, (flags & GEMM_2_T) != 0};
    if (a.size().width != b.size().height)
        call.fail(Error::StsUnmatchedSizes,
                  cv::format("with these flags src1 has %d columns and src2 %d rows; they must be "
                             "as many",
                             a.size().width, b.size().height));
    const Size size(b.size().width, a.size().height);

    std::optional<Source> third;
    std::optional<Factor> addend;
    if (!src3.empty() && beta != 0) {
        third.emplace(call, src3, "src3").requireTypeOf(first);
        const Size given = addend.emplace(Factor{**third, (flags & GEMM_3_T) != 0}).size();
        if (given != size)
            call.fail(Error::StsUnmatchedSizes,
                      cv::format("with these flags src3 is %dx%d; it must be %dx%d, as the product "
                                 "is",
                                 given.width, given.height, size.width, size.height));
    }
    Target target(call, dst, size, first->type());
    first.keepApartFrom(target.device());
    second.keepApartFrom(target.device());
    if (third && (flags & GEMM_3_T) != 0)
        third->keepApartFrom(target.device());
    else if (third)
        third->keepSameOrApart(target.device());
    multiplyAdd(call, a, b, alpha, addend, beta, target.device());
    target.commit();
}

} // namespace cv::warpcv
