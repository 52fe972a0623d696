// SPDX-License-Identifier: Apache-2.0
#include "mirror/mirror_perf.hpp"

#include "mirror/cases.hpp"
#include "runtime/overrides.hpp"
#include "support/floor.hpp"

#include <opencv2/warpcv.hpp>

#include <memory>
#include <utility>

namespace perf {
namespace {

using cv::Size;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
using cv::warpcv::detail::Overrides;

/// As cudaMallocPitch gives.
constexpr int kPitchAlignment = 512;

size_t bytesOf(const GpuMat& image)
{
    return image.size().area() * image.elemSize();
}

cv::Mat noiseOf(Size size, int type)
{
    cv::Mat noise(size, type);
    cv::randu(noise, 0, noise.depth() >= CV_32F ? 1 : noise.depth() == CV_8U ? 256 : 65536);
    return noise;
}

cv::Mat discIn(Size size)
{
    cv::Mat mask = cv::Mat::zeros(size, CV_8U);
    cv::circle(mask, size / 2, size.width / 2, 255, cv::FILLED);
    return mask;
}

/// Copies of an image, one below the other, that each look like an allocation of their own.
class Copies {
public:
    Copies() = default;

    Copies(const GpuMat& image, int count)
    {
        if (image.empty())
            return;
        // One column by itself would get no pitch.
        rows_ = image.rows;
        all_ = GpuMat(rows_ * count, std::max(image.cols, 2), image.type()).colRange(0, image.cols);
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

class MirrorData {
public:
    MirrorData(const MirrorCase& work, int type, Size size)
    {
        Operands first;
        first.src.upload(work.picture ? work.picture(size, type) : noiseOf(size, type));
        if (work.extra == Extra::Image || work.extra == Extra::Weights)
            first.src2.upload(noiseOf(size, type));
        if (work.extra == Extra::Weights) {
            first.xmap.upload(noiseOf(size, CV_32F));
            first.ymap.upload(noiseOf(size, CV_32F));
        }
        if (work.extra == Extra::Mask)
            first.mask.upload(discIn(size));
        if (work.extra == Extra::Maps)
            cv::warpcv::buildWarpAffineMaps(turnOf(size, 2), false, size, first.xmap, first.ymap);
        work.warpcv(first, Stream::Null());

        readBytes_ = bytesOf(first.src) + bytesOf(first.src2) + bytesOf(first.mask) +
                     2 * bytesOf(first.xmap);
        CV_Assert(readBytes_ > 0);
        const int count = static_cast<int>(kRotationBytes / (readBytes_ + bytesOf(first.dst))) + 2;
        src_ = {first.src, count};
        dst_ = {first.dst, count};
        src2_ = {first.src2, count};
        mask_ = {first.mask, count};
        xmap_ = {first.xmap, count};
        ymap_ = {first.ymap, count};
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

struct Instance {
    MirrorCase work;
    int type;
    Size size;

    std::string prefix() const
    {
        return cv::format("mirror/%s/%s-%s-%dx%d/", work.family.c_str(), work.name.c_str(),
                          cv::typeToString(type).substr(3).c_str(), size.width, size.height);
    }

    /// Consecutive benchmarks of one instance share its buffers.
    std::shared_ptr<const MirrorData> data() const
    {
        static std::string latestPrefix;
        static std::shared_ptr<const MirrorData> latest;
        if (std::exchange(latestPrefix, prefix()) != prefix())
            latest = std::make_shared<MirrorData>(work, type, size);
        return latest;
    }

    Subject subject(const MirrorCase::Call& call, const Overrides& overrides = {}) const
    {
        const auto shared = data();
        cv::warpcv::detail::overrides() = overrides;
        return {[shared, call](size_t turn, Stream& stream) {
            Operands images = shared->operands(turn);
            call(images, stream);
        }};
    }

    /// Reads as many bytes as the inputs have, from one stretch of noise.
    Subject floor() const
    {
        static const GpuMat noise = [] {
            cv::Mat bytes(1, 2 * kRotationBytes, CV_8U);
            cv::randu(bytes, 0, 256);
            return GpuMat(bytes);
        }();
        return floorFor(
            [shared = data()](size_t turn) {
                const size_t stride = cv::alignSize(shared->readBytes(), kPitchAlignment);
                const GpuMat dst = shared->operands(turn).dst;
                return Traffic{noise.data + turn % (noise.cols / stride) * stride,
                               shared->readBytes(), dst.data, bytesOf(dst)};
            },
            false);
    }
};

std::vector<Instance> instances(const std::vector<MirrorCase>& cases)
{
    std::vector<Instance> all;
    for (const MirrorCase& work : cases) {
        for (const int type : work.types) {
            for (const Size size : work.sizes())
                all.push_back({work, type, size});
        }
    }
    return all;
}

void registerBesideStock(const Instance& one)
{
    registerBenchmark(one.prefix() + "warpcv", [one] { return one.subject(one.work.warpcv); });
    if (one.work.stock)
        registerBenchmark(one.prefix() + "stock", [one] { return one.subject(one.work.stock); });
}

void registerGpuTimes(const Instance& one)
{
    registerBesideStock(one);
    registerBenchmark(one.prefix() + "floor", [one] { return one.floor(); });
}

void registerFilterShapeSweep()
{
    for (const Instance& one : instances(filterCases())) {
        if (one.size.width == 64)
            continue;
        for (const int width : {16, 24, 32, 48, 64}) {
            for (const int height : {3, 5, 8, 16})
                registerQuickBenchmark(one.prefix() + shapeName({width, height}, 0, true), [=] {
                    return one.subject(one.work.warpcv, {0, true, false, {}, width, height});
                });
        }
    }
}

} // namespace

void registerMirrorBenchmarks()
{
    for (const Instance& one : instances(imageCases()))
        registerGpuTimes(one);
    for (const Instance& one : instances(filterCases()))
        registerGpuTimes(one);
    // Many have no output image, and so no floor.
    for (const Instance& one : instances(detectorCases()))
        registerBesideStock(one);
    for (const Instance& one : instances(arithmCases())) {
        registerGpuTimes(one);
        if (one.work.stock)
            registerHostBenchmark(one.prefix() + "host", [one] {
                return std::pair(one.subject(one.work.warpcv), one.subject(one.work.stock));
            });
    }
}

void registerMirrorShapeSweep()
{
    registerFilterShapeSweep();
    for (const Instance& one : instances(imageCases())) {
        if (one.work.family == "color" || one.work.name.rfind("cvt", 0) == 0 ||
            one.size.width == 64)
            continue;
        const bool gathers = one.work.extra == Extra::Maps || one.work.name.rfind("warp", 0) == 0 ||
                             one.work.name == "rotate";
        const std::vector<Size> blocks =
            gathers ? std::vector<Size>{{32, 2}, {32, 4}}
                    : std::vector<Size>{{32, 2}, {32, 4}, {32, 8}, {64, 2}};
        const Overrides walks[] = {{1, false}, {2, false}, {4, false}, {8, false}, {1, true},
                                   {2, true},  {4, true},  {8, true},  {16, true}};
        for (const Size block : blocks) {
            for (Overrides walk : walks) {
                walk.blockWidth = block.width;
                walk.blockHeight = block.height;
                registerQuickBenchmark(one.prefix() +
                                           shapeName(block, walk.rowsPerThread, *walk.staged),
                                       [=] { return one.subject(one.work.warpcv, walk); });
            }
        }
    }
}

} // namespace perf
