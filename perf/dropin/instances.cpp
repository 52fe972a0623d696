// SPDX-License-Identifier: Apache-2.0
#include "dropin/instances.hpp"

#include "dropin/rotation.hpp"
#include "support/floor.hpp"

#include <opencv2/warpcv.hpp>

#include <array>
#include <memory>
#include <utility>

namespace perf {
namespace {

using cv::Size;
using cv::cuda::GpuMat;
using cv::cuda::Stream;

/// Each `number` has noise of its own, which is made once.
const cv::Mat& noiseOf(Size size, int type, int number)
{
    static std::map<std::array<int, 4>, cv::Mat> made;
    cv::Mat& noise = made[{size.width, size.height, type, number}];
    if (noise.empty()) {
        noise.create(size, type);
        cv::randu(noise, 0, noise.depth() >= CV_32F ? 1 : noise.depth() == CV_8U ? 256 : 65536);
    }
    return noise;
}

cv::Mat discIn(Size size)
{
    cv::Mat mask = cv::Mat::zeros(size, CV_8U);
    cv::circle(mask, size / 2, size.width / 2, 255, cv::FILLED);
    return mask;
}

/// Repeats `tile` on the device, since making that much noise on the host would take longer than
/// the measurement.
GpuMat repeated(const cv::Mat& tile, Size times)
{
    const GpuMat one(tile);
    GpuMat all(tile.rows * times.height, tile.cols * times.width, tile.type());
    for (int i = 0; i < times.area(); ++i)
        one.copyTo(all({{i % times.width * tile.cols, i / times.width * tile.rows}, tile.size()}));
    return all;
}

/// Consecutive benchmarks of one instance share its buffers.
std::shared_ptr<const Rotation> dataFor(const Instance& instance)
{
    static std::pair<std::string, Layout> latestKey;
    static std::shared_ptr<const Rotation> latest;
    const std::pair key(instance.prefix(), instance.layout);
    if (std::exchange(latestKey, key) != key) {
        Operands first = instance.inputs();
        instance.work.warpcv(first, Stream::Null());
        latest = std::make_shared<Rotation>(first, instance.layout == Layout::Unaligned ? 1 : 0);
    }
    return latest;
}

} // namespace

std::string Instance::prefix() const
{
    return cv::format("dropin/%s/%s-%s-%dx%d/", work.family.c_str(), work.name.c_str(),
                      cv::typeToString(type).substr(3).c_str(), size.width, size.height);
}

Operands Instance::inputs() const
{
    const Size times = layout == Layout::Tenfold ? Size(2, 5) : Size(1, 1);
    Operands in;
    in.src = repeated(work.picture ? work.picture(size, type) : noiseOf(size, type, 0), times);
    if (work.extra == Extra::Image || work.extra == Extra::Weights)
        in.src2 = repeated(noiseOf(size, type, 1), times);
    if (work.extra == Extra::Weights) {
        in.xmap = repeated(noiseOf(size, CV_32F, 2), times);
        in.ymap = repeated(noiseOf(size, CV_32F, 3), times);
    }
    if (work.extra == Extra::Mask)
        in.mask = repeated(discIn(size), times);
    if (work.extra == Extra::Maps)
        cv::warpcv::buildWarpAffineMaps(rotationOf(in.src.size(), 2), false, in.src.size(), in.xmap,
                                        in.ymap);
    return in;
}

Subject Instance::subject(const DropinCase::Call& call,
                          const cv::warpcv::detail::Overrides& overrides) const
{
    const auto data = dataFor(*this);
    cv::warpcv::detail::overrides() = overrides;
    return {[data, call](size_t turn, Stream& stream) {
        Operands images = data->operands(turn);
        call(images, stream);
    }};
}

Subject Instance::floor() const
{
    const auto data = dataFor(*this);
    return floorFor([data](size_t turn) { return data->traffic(turn, data->readBytes()); });
}

std::vector<Instance> instances(const std::vector<DropinCase>& cases)
{
    std::vector<Instance> all;
    for (const DropinCase& work : cases) {
        for (const int type : work.types) {
            for (const Size size : work.sizes())
                all.push_back({work, type, size});
        }
    }
    return all;
}

} // namespace perf
