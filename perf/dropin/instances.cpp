// SPDX-License-Identifier: Apache-2.0
#include "dropin/instances.hpp"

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

/// The row alignment that cudaMallocPitch gives.
constexpr int kPitchAlignment = 512;

size_t bytesOf(const GpuMat& image)
{
    return image.size().area() * image.elemSize();
}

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

/// Copies of an image, one below the other, that each look like an allocation of their own.
class Copies {
public:
    Copies() = default;

    Copies(const GpuMat& image, int count, int margin)
    {
        if (image.empty())
            return;
        // GpuMat would not pad the rows of a single column.
        rows_ = image.rows;
        all_ = GpuMat(rows_ * count, std::max(margin + image.cols, 2), image.type())
                   .colRange(margin, margin + image.cols);
        CV_Assert(all_.step % kPitchAlignment == 0);
        image.copyTo(all_.rowRange(0, rows_));
        for (int done = rows_; done < all_.rows; done *= 2) {
            const int more = std::min(done, all_.rows - done);
            all_.rowRange(0, more).copyTo(all_.rowRange(done, done + more));
        }
    }

    GpuMat operator[](size_t turn) const
    {
        if (all_.empty())
            return all_;
        return {rows_, all_.cols, all_.type(), all_.data + turn * rows_ % all_.rows * all_.step,
                all_.step};
    }

private:
    int rows_ = 0;
    GpuMat all_;
};

class DropinData {
public:
    explicit DropinData(const Instance& instance)
    {
        Operands first = instance.inputs();
        instance.work.warpcv(first, Stream::Null());

        readBytes_ = bytesOf(first.src) + bytesOf(first.src2) + bytesOf(first.mask) +
                     2 * bytesOf(first.xmap);
        CV_Assert(readBytes_ > 0);
        const int count = static_cast<int>(kRotationBytes / (readBytes_ + bytesOf(first.dst))) + 2;
        const int margin = instance.layout == Layout::Unaligned ? 1 : 0;
        src_ = {first.src, count, margin};
        dst_ = {first.dst, count, margin};
        src2_ = {first.src2, count, margin};
        mask_ = {first.mask, count, margin};
        xmap_ = {first.xmap, count, margin};
        ymap_ = {first.ymap, count, margin};
    }

    Operands operands(size_t turn) const
    {
        return {src_[turn], dst_[turn], src2_[turn], mask_[turn], xmap_[turn], ymap_[turn]};
    }

    size_t readBytes() const { return readBytes_; }

private:
    Copies src_, dst_, src2_, mask_, xmap_, ymap_;
    size_t readBytes_;
};

/// Consecutive benchmarks of one instance share its buffers.
std::shared_ptr<const DropinData> dataFor(const Instance& instance)
{
    static std::pair<std::string, Layout> latestKey;
    static std::shared_ptr<const DropinData> latest;
    const std::pair key(instance.prefix(), instance.layout);
    if (std::exchange(latestKey, key) != key)
        latest = std::make_shared<DropinData>(instance);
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
    static const GpuMat noise = [] {
        cv::Mat bytes(1, 2 * kRotationBytes, CV_8U);
        cv::randu(bytes, 0, 256);
        return GpuMat(bytes);
    }();
    return floorFor([shared = dataFor(*this)](size_t turn) {
        const size_t stride = cv::alignSize(shared->readBytes(), kPitchAlignment);
        const GpuMat dst = shared->operands(turn).dst;
        return Traffic{noise.data + turn % (noise.cols / stride) * stride, shared->readBytes(),
                       dst.data, bytesOf(dst)};
    });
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
