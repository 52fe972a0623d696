// SPDX-License-Identifier: Apache-2.0
#include "blob/tile_shape.hpp"

#include "runtime/overrides.hpp"
#include "runtime/per_device.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

constexpr int kMaxGridRows = 65535;
constexpr int kMaxBlockWidth = 256;
constexpr int kBlockThreads = 128;

int divideUp(int value, int divisor)
{
    return (value - 1) / divisor + 1;
}

Size plannedBlock(int runsAcross)
{
    int width = kBlockThreads;
    while (width > 32 && divideUp(runsAcross, width) * width > divideUp(runsAcross, 32) * 32)
        width /= 2;
    return {width, kBlockThreads / width};
}

Size hintedBlock(Size hint)
{
    const int width = std::min(hint.width, kMaxBlockWidth);
    return {width, std::min(hint.height, device::kMaxResampleThreads / width)};
}

int plannedRows(double runs, double meanScaleY)
{
    const int most = meanScaleY < 1.25 ? 4 : 2;
    int rows = 1;
    while (rows < most && runs / rows > residentThreads())
        rows *= 2;
    return rows;
}

} // namespace

device::TileShape planTile(const device::TensorArgs& output, const device::ResampleSource* sources,
                           int count, Size blockHint)
{
    const int runsAcross = divideUp(output.width, device::resampleRunLength(output.channels));
    const Size block = blockHint.empty() ? plannedBlock(runsAcross) : hintedBlock(blockHint);

    double scaleY = 0;
    for (int i = 0; i < count; ++i)
        scaleY += sources[i].scaleY;
    int rows = overrides().rowsPerThread;
    if (rows == 0)
        rows = plannedRows(static_cast<double>(runsAcross) * output.height * count, scaleY / count);
    rows = std::max(rows, divideUp(output.height, kMaxGridRows * block.height));
    return {block.width, block.height, rows};
}

} // namespace cv::warpcv::detail
