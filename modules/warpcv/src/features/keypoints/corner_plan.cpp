// SPDX-License-Identifier: Apache-2.0
#include "features/keypoints/corner_plan.hpp"

#include "features/keypoints/orb_args.hpp"
#include "runtime/launch_shape.hpp"

#include <algorithm>

namespace cv::warpcv::detail {

CornerPlan::CornerPlan(int threshold, bool suppresses)
{
    search_.threshold = std::clamp(threshold, 0, UINT8_MAX);
    search_.suppresses = suppresses;
}

void CornerPlan::addLevel(const cuda::GpuMat& image, const cuda::GpuMat& mask, int margin,
                          int wanted)
{
    margin = std::max(margin, 3);
    const bool hasRoom = std::min(image.cols, image.rows) / 2.0 > margin && wanted > 0;
    const int across = hasRoom ? divideUp(image.cols - margin, kCornerTileWidth) : 0;
    const int tiles = hasRoom ? across * divideUp(image.rows - margin, kCornerTileHeight) : 0;
    search_.levels[search_.levelCount++] = {viewOf(image), viewOf(mask),  margin, across,
                                            tiles,         search_.tiles, wanted, places_};
    search_.tiles += tiles;
    places_ += wanted;
}

size_t CornerPlan::histogramBytes() const
{
    return sizeof(int) * kCornerStrengths * search_.levelCount;
}

size_t CornerPlan::tallyBytes() const
{
    return sizeof(uint16_t) * kCornerStrengths * search_.tiles;
}

size_t CornerPlan::scratchBytes() const
{
    return histogramBytes() + tallyBytes() +
           sizeof(uint32_t) * search_.cornersPerTile() * search_.tiles;
}

void CornerPlan::queue(const Call& call, uint8_t* scratch)
{
    search_.histograms = scratch;
    search_.tallies = scratch + histogramBytes();
    search_.corners = search_.tallies + tallyBytes();
    call.check(cudaMemsetAsync(scratch, 0, histogramBytes(), call.stream()));
    if (search_.tiles != 0)
        call.check(launchCornerTiles(search_, call.stream()));
    call.check(launchCornerSelection(search_, call.stream()));
}

DetectorInputs::DetectorInputs(Call& call, InputArray image, InputArray mask)
{
    if (image.empty())
        return;
    image_.emplace(call, image, "image").requireType(anyOf(CV_8U), anyOf(1));
    image_->requireAtMost(INT_MAX, kMaxKeypointSide);
    mask_.emplace(call, mask, *image_, MaskSource::Channels::One);
}

void DetectorInputs::keepApartFrom(const cuda::GpuMat& output)
{
    if (!image_ || output.empty())
        return;
    image_->keepApartFrom(output);
    if (mask_->source())
        mask_->source()->keepApartFrom(output);
}

DetectorOutputs::DetectorOutputs(Call& call, OutputArray keypoints, OutputArray descriptors,
                                 OutputArray count, int rows, int capacity)
{
    if (descriptors.needed() && descriptors.getObj() == keypoints.getObj())
        refuseOverlappingOutputs(call);
    if (count.needed())
        count_.emplace(call, count, Size(1, 1), CV_32SC1);
    else
        found_.emplace(call);
    const auto create = [&](int i, OutputArray array, Size size, int type) {
        memory_[i] = count_ ? whole_[i].emplace(call, array, size, type).device()
                            : trimmed_[i].emplace(call, array, size, type).device();
        if (count_)
            whole_[i]->requireApartFrom(*count_);
    };
    create(0, keypoints, {capacity, rows}, CV_32FC1);
    if (!descriptors.needed())
        return;
    create(1, descriptors, {kOrbBytes, capacity}, CV_8UC1);
    if (mayOverlap(memory_[0], memory_[1]))
        refuseOverlappingOutputs(call);
}

void DetectorOutputs::commit()
{
    if (count_) {
        for (std::optional<Target>& target : whole_) {
            if (target)
                target->commit();
        }
        return count_->commit();
    }
    const int found = found_->read();
    trimmed_[0]->commit({found, memory_[0].rows});
    if (trimmed_[1])
        trimmed_[1]->commit({kOrbBytes, found});
}

} // namespace cv::warpcv::detail
