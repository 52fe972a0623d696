// SPDX-License-Identifier: Apache-2.0
// Operations on four bytes at a time: logic and copies for every depth, and exact 8U arithmetic.
#include "arithm/elementwise/launch_elements.cuh"
#include "device/pointwise/bytes.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <unsigned Taken, class Operation>
cudaError_t run(const ElementLaunch& launch, const BytePattern& pixel, const Operation& operation)
{
    const auto constant = [&] { return pixel; };
    // Masking adds register pressure, so masked calls have kernels of their own.
    if constexpr ((Taken & kWithMask) != 0) {
        if (launch.mask.data != nullptr)
            return launchForms<Taken, uint8_t, uint8_t>(launch, operation, constant);
    }
    return launchForms<Taken & kWithEither, uint8_t, uint8_t>(launch, operation, constant);
}

bool copiesByUnits(const ElementLaunch& launch)
{
    if (launch.mask.data == nullptr || launch.zeroOutsideMask || launch.generic)
        return false;
    const int unit = maskedCopyUnit(launch);
    return unit >= tuning::kMaskedCopyUnit ||
           suitsLightKernel(1.0 * launch.count / unit * launch.rows, tuning::kMaskedCopyWaves);
}

} // namespace

cudaError_t launchBytes(const ElementLaunch& launch, const BytePattern& pixel,
                        ByteOperation operation)
{
    const auto is = [&](ByteOperation other) { return allIf(operation == other); };
    switch (operation) {
    case ByteOperation::And:
    case ByteOperation::Or:
    case ByteOperation::Xor:
        return run<kWithEither | kWithMask>(
            launch, pixel, Logic{{}, ~is(ByteOperation::Xor), ~is(ByteOperation::And)});
    case ByteOperation::Copy:
        if (copiesByUnits(launch)) {
            if (isRecording())
                offerElements(launch, Copy(), pixel);
            return launchMaskedCopy(launch);
        }
        return run<kWithConstant | kWithMask>(launch, pixel, Copy());
    case ByteOperation::Fill:
        return run<kWithConstant | kWithMask>(launch, pixel, Fill());
    case ByteOperation::Distance:
        return run<kWithEither>(launch, pixel, ByteDistance());
    case ByteOperation::Minimum:
    case ByteOperation::Maximum:
        return run<kWithEither>(launch, pixel, ByteExtreme{{}, is(ByteOperation::Minimum)});
    default:
        return run<kWithEither | kWithMask>(
            launch, pixel,
            Add{{}, is(ByteOperation::Subtract), is(ByteOperation::SubtractFromSecond)});
    }
}

cudaError_t launchCompareBytes(const ElementLaunch& launch, const BytePattern& pixel,
                               Relation relation)
{
    return run<kWithEither>(
        launch, pixel,
        ByteCompare{{}, allIf(relation.less), allIf(relation.equal), allIf(relation.greater)});
}

cudaError_t launchThresholdBytes(const ElementLaunch& launch, const BytePattern& pixel,
                                 Outcome above, Outcome rest)
{
    const auto sideOf = [](Outcome outcome) {
        const auto level = static_cast<FourBytes>(std::clamp(outcome.value, 0.0, 255.0));
        return ByteThreshold::Side{allIf(outcome.kept), level * 0x01010101U};
    };
    return run<kWithConstant>(launch, pixel, ByteThreshold{{}, sideOf(above), sideOf(rest)});
}

} // namespace cv::warpcv::detail
