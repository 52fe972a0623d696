// SPDX-License-Identifier: Apache-2.0
// The parts of InputArray and OutputArray that throw for GPU arrays in an OpenCV without CUDA. For
// every other kind of array, these call OpenCV's own function.
#include "core/without_cuda/matrix_headers.hpp"
#include "opencv2/warpcv/core.hpp"
#include "opencv2/warpcv/older_opencv.hpp"
#include "runtime/call.hpp"

namespace cv {

// OpenCV's own functions, by the names that the linker's --wrap option gives them. The first
// parameter is `this`.
namespace original {
using Mask = _OutputArray::DepthMask;
Size size(const _InputArray&, int) asm("__real__ZNK2cv11_InputArray4sizeEi");
int type(const _InputArray&, int) asm("__real__ZNK2cv11_InputArray4typeEi");
void copyTo(const _InputArray&,
            OutputArray) asm("__real__ZNK2cv11_InputArray6copyToERKNS_12_OutputArrayE");
void copyTo(const _InputArray&, OutputArray,
            InputArray) asm("__real__ZNK2cv11_InputArray6copyToERKNS_12_OutputArrayERKS0_");
void copyTo(const Mat&, OutputArray) asm("__real__ZNK2cv3Mat6copyToERKNS_12_OutputArrayE");
void create(OutputArray, Size, int, int, bool,
            Mask) asm("__real__ZNK2cv12_OutputArray6createENS_5Size_IiEEiibNS0_9DepthMaskE");
void create(OutputArray, int, int, int, int, bool,
            Mask) asm("__real__ZNK2cv12_OutputArray6createEiiiibNS0_9DepthMaskE");
void create(OutputArray, int, const int*, int, int, bool,
            Mask) asm("__real__ZNK2cv12_OutputArray6createEiPKiiibNS0_9DepthMaskE");
void release(OutputArray) asm("__real__ZNK2cv12_OutputArray7releaseEv");
void setTo(OutputArray, InputArray,
           InputArray) asm("__real__ZNK2cv12_OutputArray5setToERKNS_11_InputArrayES3_");
void createContinuous(int, int, int, OutputArray) asm(
    "__real__ZN2cv4cuda16createContinuousEiiiRKNS_12_OutputArrayE");
void ensureSizeIsEnough(int, int, int, OutputArray) asm(
    "__real__ZN2cv4cuda18ensureSizeIsEnoughEiiiRKNS_12_OutputArrayE");
} // namespace original

namespace {

using cuda::GpuMat;
using cuda::GpuMatND;
using cuda::HostMem;
using warpcv::detail::Caller;
using warpcv::detail::setFlags;

template <class Object>
Object& objectIn(InputArray array)
{
    return *static_cast<Object*>(array.getObj());
}

bool isHostMem(InputArray array)
{
    return array.kind() == _InputArray::CUDA_HOST_MEM;
}

bool isTensor([[maybe_unused]] InputArray array)
{
#if WARPCV_OPENCV_VERSION >= 413
    return array.kind() == _InputArray::CUDA_GPU_MATND;
#else
    return false;
#endif
}

/// Calls `visit` with the GpuMat or HostMem in the array. Returns false if it holds neither.
template <class Visitor>
bool visitMatrix(InputArray array, Visitor visit)
{
    if (array.isGpuMat())
        visit(objectIn<GpuMat>(array));
    else if (isHostMem(array))
        visit(objectIn<HostMem>(array));
    return array.isGpuMat() || isHostMem(array);
}

const GpuMat& itemOf(InputArray list, int index)
{
    const auto& items = objectIn<std::vector<GpuMat>>(list);
    if (static_cast<size_t>(index) >= items.size())
        Caller("InputArray")
            .fail(Error::StsOutOfRange, cv::format("the list has no GpuMat %d", index));
    return items[index];
}

/// Creates a GpuMat, HostMem or GpuMatND. Returns false for any other kind of array.
bool createOwnKind(OutputArray array, int dims, const int* sizes, int type)
{
    if (isTensor(array)) {
        objectIn<GpuMatND>(array).create(GpuMatND::SizeArray(sizes, sizes + dims), type);
        return true;
    }
    return visitMatrix(array, [&](auto& matrix) {
        const Caller caller("OutputArray::create");
        if (dims != 2)
            caller.fail(Error::StsBadSize, "a GpuMat or a HostMem has two dimensions");
        if ((array.fixedSize() && matrix.size() != Size(sizes[1], sizes[0])) ||
            (array.fixedType() && matrix.type() != type))
            caller.fail(Error::StsUnmatchedSizes,
                        "the output is constant, and has another size or type");
        matrix.create(sizes[0], sizes[1], type);
    });
}

} // namespace

GpuMat _InputArray::getGpuMat() const
{
    if (isGpuMat())
        return objectIn<GpuMat>(*this);
    if (isHostMem(*this))
        return objectIn<HostMem>(*this).createGpuMatHeader();
    if (kind() != NONE)
        Caller("InputArray::getGpuMat")
            .fail(Error::StsNotImplemented, "the array must be a GpuMat or a shared HostMem");
    return GpuMat();
}

void _InputArray::getGpuMatVector(std::vector<GpuMat>& gpumv) const
{
    if (isGpuMatVector())
        gpumv = objectIn<std::vector<GpuMat>>(*this);
}

#if WARPCV_OPENCV_VERSION >= 413
GpuMatND _InputArray::getGpuMatND() const
{
    if (!isTensor(*this))
        Caller("InputArray::getGpuMatND")
            .fail(Error::StsNotImplemented, "the array must be a GpuMatND");
    return objectIn<GpuMatND>(*this);
}
#endif

Size _InputArray::size(int i) const
{
    if (!isGpuMatVector())
        return original::size(*this, i);
    const int count = static_cast<int>(objectIn<std::vector<GpuMat>>(*this).size());
    return i >= 0 ? itemOf(*this, i).size() : Size(count, count > 0 ? 1 : 0);
}

int _InputArray::type(int i) const
{
    return isGpuMatVector() ? itemOf(*this, std::max(i, 0)).type() : original::type(*this, i);
}

int _InputArray::depth(int i) const
{
    return CV_MAT_DEPTH(type(i));
}

int _InputArray::channels(int i) const
{
    return CV_MAT_CN(type(i));
}

void _InputArray::copyTo(const _OutputArray& arr) const
{
    if (isGpuMat())
        objectIn<GpuMat>(*this).copyTo(arr);
    else if (isMat())
        getMat().copyTo(arr);
    else
        original::copyTo(*this, arr);
}

void _InputArray::copyTo(const _OutputArray& arr, const _InputArray& mask) const
{
    if (isGpuMat())
        objectIn<GpuMat>(*this).copyTo(arr, mask);
    else
        original::copyTo(*this, arr, mask);
}

// HostMem's constructor and its clone() call this.
void Mat::copyTo(OutputArray m) const
{
    if (m.isGpuMat()) {
        if (!empty())
            m.create(size(), type());
        m.getGpuMatRef().upload(*this);
    } else if (!isHostMem(m)) {
        original::copyTo(*this, m);
    } else if (empty()) {
        m.release();
    } else {
        m.create(dims, size.p, type());
        original::copyTo(*this, m.getMat());
    }
}

void _OutputArray::create(Size sz, int type, int i, bool allowTransposed,
                          DepthMask fixedDepthMask) const
{
    const int sizes[] = {sz.height, sz.width};
    if (!createOwnKind(*this, 2, sizes, type))
        original::create(*this, sz, type, i, allowTransposed, fixedDepthMask);
}

void _OutputArray::create(int rows, int cols, int type, int i, bool allowTransposed,
                          DepthMask fixedDepthMask) const
{
    const int sizes[] = {rows, cols};
    if (!createOwnKind(*this, 2, sizes, type))
        original::create(*this, rows, cols, type, i, allowTransposed, fixedDepthMask);
}

void _OutputArray::create(int dims, const int* size, int type, int i, bool allowTransposed,
                          DepthMask fixedDepthMask) const
{
    if (!createOwnKind(*this, dims, size, type))
        original::create(*this, dims, size, type, i, allowTransposed, fixedDepthMask);
}

void _OutputArray::release() const
{
    // For a constant output, OpenCV's own function reports the error.
    if (fixedSize())
        return original::release(*this);
    if (isGpuMatVector())
        objectIn<std::vector<GpuMat>>(*this).clear();
    else if (isTensor(*this))
        objectIn<GpuMatND>(*this).release();
    else if (!visitMatrix(*this, [](auto& matrix) { matrix.release(); }))
        original::release(*this);
}

void _OutputArray::setTo(const _InputArray& value, const _InputArray& mask) const
{
    if (!isGpuMat())
        return original::setTo(*this, value, mask);
    Mat_<double> numbers;
    value.getMat().reshape(1).convertTo(numbers, CV_64F);
    if (numbers.empty() || numbers.total() > 4)
        Caller("OutputArray::setTo").fail(Error::StsBadArg, "value must have 1 to 4 numbers");
    Scalar scalar = Scalar::all(numbers.total() == 1 ? numbers(0) : 0);
    std::copy(numbers.begin(), numbers.end(), scalar.val);
    getGpuMatRef().setTo(scalar, mask);
}

void cuda::createContinuous(int rows, int cols, int type, OutputArray arr)
{
    const bool visited = visitMatrix(arr, [&](auto& matrix) {
        const int64_t area = int64_t{rows} * cols;
        if (rows < 0 || cols < 0 || area > INT_MAX)
            Caller("cuda::createContinuous")
                .fail(Error::StsBadSize,
                      "the sides must not be negative, and their product must fit in an int");
        if (matrix.empty() || matrix.type() != type || !matrix.isContinuous() ||
            int64_t{matrix.rows} * matrix.cols != area)
            matrix.create(1, static_cast<int>(area), type);
        if (matrix.empty())
            return;
        matrix.rows = rows;
        matrix.cols = cols;
        matrix.step = cols * matrix.elemSize();
    });
    if (!visited)
        original::createContinuous(rows, cols, type, arr);
}

void cuda::ensureSizeIsEnough(int rows, int cols, int type, OutputArray arr)
{
    const bool visited = visitMatrix(arr, [&](auto& matrix) {
        // The memory may be larger than the header, after an earlier call with a smaller size.
        const size_t rowBytes = cols * matrix.elemSize();
        const bool fits = !matrix.empty() && matrix.type() == type &&
                          matrix.data == matrix.datastart && rows > 0 && cols > 0 &&
                          rowBytes <= matrix.step &&
                          (rows - 1) * matrix.step + rowBytes <=
                              static_cast<size_t>(matrix.dataend - matrix.data);
        if (!fits)
            return matrix.create(rows, cols, type);
        matrix.rows = rows;
        matrix.cols = cols;
        setFlags(matrix, type);
    });
    if (!visited)
        original::ensureSizeIsEnough(rows, cols, type, arr);
}

} // namespace cv
