// SPDX-License-Identifier: Apache-2.0
#include "arguments/reduction.hpp"

#include "runtime/launch_shape.hpp"
#include "runtime/overrides.hpp"

#include <cfloat>
#include <climits>

namespace cv::warpcv::detail {
namespace {

// The workspace holds the count of finished blocks, two results and the blocks' states.
constexpr size_t kResultsOffset = 64;
constexpr size_t kResultBytes = Reduction::kMaxResults * sizeof(double);
constexpr size_t kStatesOffset = kResultsOffset + 2 * kResultBytes;
static_assert(kStatesOffset + device::kMaxReduceThreads * device::kMaxReduceStateBytes <=
              Workspace::kBytes);

double largestOf(int depth)
{
    if (depth == CV_32S)
        return INT_MAX;
    return depth == CV_32F ? FLT_MAX : DBL_MAX;
}

} // namespace

Reduction::Reduction(Call& call, const Source& image, const std::optional<Source>& extra)
    : call_(call), image_(image), extra_(extra)
{
    image.requireDepth(kEveryDepth);
    launch_.input.first = elementsOf(*image);
    launch_.input.count = image->cols * image->channels();
    launch_.input.rows = image->rows;
    launch_.channels = 1;
    launch_.report.emptyMinimum = largestOf(extremeDepth(image->depth()));
    launch_.generic = overrides().genericKernels;
    launch_.stream = call.stream();

    const int runLength = device::reduceRunLength(image->depth() == CV_8U && !launch_.generic);
    const int64_t runs = int64_t{divideUp(launch_.input.count, runLength)} * image->rows;
    if (runs > INT_MAX)
        call.fail(Error::StsOutOfRange,
                  cv::format("the image is %dx%d, too large to reduce", image->cols, image->rows));
    // A fused kernel has shorter runs, and so more blocks.
    if (runs > device::kMaxReduceThreads || call.recorder().isRecording())
        launch_.scratch = {reinterpret_cast<unsigned*>(workspace()), workspace() + kStatesOffset};
}

Reduction::Reduction(Call& call, const Source& image, const MaskSource& mask)
    : Reduction(call, image, mask.source())
{
    launch_.input.mask = mask.view();
}

Reduction::Reduction(Call& call, const Source& image, InputArray mask)
    : Reduction(call, image, MaskSource(call, mask, image, MaskSource::Channels::One))
{
}

Reduction::Reduction(Call& call, const Source& image, const Source& other)
    : Reduction(call, image, std::optional<Source>(other))
{
    other.requireTypeOf(image);
    other.requireSizeOf(image);
    launch_.input.second = elementsOf(*other);
}

uint8_t* Reduction::workspace()
{
    if (!workspace_)
        workspace_.emplace(call_);
    return workspace_->data();
}

uint8_t* Reduction::resultMemory(int slot)
{
    return workspace() + kResultsOffset + slot * kResultBytes;
}

std::array<double, Reduction::kMaxResults> Reduction::download(int count)
{
    std::array<double, kMaxResults> results{};
    {
        const DirectWork direct(call_.recorder());
        call_.check(cudaMemcpyAsync(results.data(), resultMemory(), count * sizeof(double),
                                    cudaMemcpyDeviceToHost, call_.stream()));
    }
    call_.requireWait();
    call_.finish();
    return results;
}

SmallTarget::SmallTarget(Reduction& reduction, OutputArray array, Size size, int type, int slot)
    : call_(reduction.call()), array_(array), size_(size), type_(type)
{
    elements_ = {{nullptr, static_cast<size_t>(CV_ELEM_SIZE1(type))}, CV_MAT_DEPTH(type)};
    if (!array.isGpuMat()) {
        checkImageTarget(call_, array, size, type, Misfit::DetachView);
        elements_.data = reduction.resultMemory(slot);
        return;
    }
    const cuda::GpuMat& output = onDevice_.emplace(call_, array, size, type).device();
    elements_.data = output.data;
    if (size.height > 1)
        elements_.step = output.step;
}

void SmallTarget::requireApartFrom(const SmallTarget& other) const
{
    if (onDevice_ && other.onDevice_)
        onDevice_->requireApartFrom(*other.onDevice_);
    else if (array_.getObj() == other.array_.getObj())
        refuseOverlappingOutputs(call_);
}

void SmallTarget::commit()
{
    if (onDevice_)
        return onDevice_->commit();
    const bool pageLocked = array_.kind() == _InputArray::CUDA_HOST_MEM;
    if (pageLocked)
        array_.create(size_, type_);
    Mat host = pageLocked ? array_.getMat() : Mat(size_, type_);
    const size_t rowBytes = host.cols * host.elemSize();
    call_.recorder().noteHostMemory();
    {
        const DirectWork direct(call_.recorder());
        call_.check(cudaMemcpy2DAsync(host.data, host.step, elements_.data, rowBytes, rowBytes,
                                      host.rows, cudaMemcpyDeviceToHost, call_.stream()));
    }
    if (!pageLocked || call_.stream() == nullptr)
        call_.requireWait();
    call_.finish();
    if (!pageLocked)
        host.copyTo(array_);
}

int extremeDepth(int depth)
{
    if (isAmong(depth, kIntegerDepths))
        return CV_32S;
    return depth == CV_64F ? CV_64F : CV_32F;
}

} // namespace cv::warpcv::detail
