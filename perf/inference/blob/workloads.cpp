// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/workloads.hpp"

#include "runtime/depths.hpp"
#include "support/timing.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace perf {
namespace {

using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

constexpr size_t kSectorBytes = 32;

Workload resizeOf(int count, cv::Size image, cv::Size blob, bool crops = false)
{
    warpcv::Image2BlobParams params;
    params.setMeanStd({0.485, 0.456, 0.406}, {0.229, 0.224, 0.225});
    params.size = blob;
    params.swapRB = true;
    const std::string source = crops ? "crops" : cv::format("%dx%d", image.width, image.height);
    return {"fp32", cv::format("%d_%s_%dx%d", count, source.c_str(), blob.width, blob.height),
            count,  image,
            crops,  params};
}

/// Other formats and layouts, which are timed against the floor alone.
void addFormats(std::vector<Workload>& all, const Workload& base)
{
    const auto add = [&](const char* variant) -> Workload& {
        Workload& added = all.emplace_back(base);
        added.variant = variant;
        added.againstStock = false;
        return added;
    };
    add("nhwc").params.datalayout = warpcv::DNN_LAYOUT_NHWC;
    add("bf16").params.ddepth = warpcv::DEPTH_16BF;
    warpcv::Image2BlobParams& quantised = add("int8").params;
    quantised.ddepth = CV_8S;
    quantised.quantScale = 0.02;
    add("uint8_nhwc").params = {cv::Scalar::all(1),     base.params.size, {}, true, CV_8U,
                                warpcv::DNN_LAYOUT_NHWC};
    add("nearest").params.interpolation = cv::INTER_NEAREST;
    add("odd_width").params.size.width += 1;
    Workload& packed = add("odd_step");
    packed.image.width += 1;
    packed.packedRows = true;
    add("from_8uc1").type = CV_8UC1;
    Workload& bgra = add("from_8uc4");
    bgra.type = CV_8UC4;
    bgra.params.dchannels = 3;
    add("from_16uc3").type = CV_16UC3;
    add("from_32fc3").type = CV_32FC3;
}

cv::Rect randomCrop(cv::RNG& random, cv::Size frame)
{
    const int width = random.uniform(40, 201);
    const int height = random.uniform(80, 381);
    const int x = random.uniform(0, frame.width - width);
    return {x, random.uniform(0, frame.height - height), width, height};
}

/// The source columns, or rows, that have a non-zero weight in any of the `count` outputs.
std::set<int> sampledIndices(int count, int length, bool nearest)
{
    const double scale = static_cast<double>(length) / count;
    std::set<int> indices;
    for (int i = 0; i < count; ++i) {
        const double position = nearest ? std::floor(i * scale) : (i + 0.5) * scale - 0.5;
        indices.insert(std::clamp(cvFloor(position), 0, length - 1));
        indices.insert(std::clamp(cvCeil(position), 0, length - 1));
    }
    return indices;
}

} // namespace

std::vector<Workload> blobWorkloads()
{
    const cv::Size fullHd(1920, 1080);
    const Workload oneFrame = resizeOf(1, fullHd, {640, 640});
    const Workload manyFrames = resizeOf(32, fullHd, {640, 640});
    const std::vector<Workload> stretched = {
        resizeOf(1, {640, 480}, {224, 224}),   oneFrame,
        resizeOf(1, {3840, 2160}, {640, 640}), resizeOf(1, fullHd, {1024, 1024}),
        resizeOf(1, fullHd, {4096, 4096}),     manyFrames,
        resizeOf(64, {500, 375}, {224, 224}),  resizeOf(64, fullHd, {128, 256}, true)};
    std::vector<Workload> all = stretched;
    for (Workload half : stretched) {
        half.variant = "fp16";
        half.params.ddepth = CV_16F;
        all.push_back(half);
    }
    for (Workload boxed : stretched) {
        boxed.variant = "letterbox";
        boxed.params.paddingmode = warpcv::DNN_PMODE_LETTERBOX;
        boxed.params.borderValue = cv::Scalar::all(114);
        all.push_back(boxed);
    }
    for (Workload tenfold :
         {resizeOf(1, {6072, 3416}, {2024, 2024}), resizeOf(320, fullHd, {640, 640}),
          resizeOf(640, {500, 375}, {224, 224}), resizeOf(640, fullHd, {128, 256}, true)}) {
        tenfold.variant = "tenfold";
        tenfold.againstStock = false;
        all.push_back(tenfold);
    }
    addFormats(all, oneFrame);
    addFormats(all, manyFrames);
    return all;
}

BlobData::BlobData(Workload workload) : workload_(std::move(workload))
{
    addCopy();
    sampledBytes_ = sampledBytes();
    while (copies_.size() < 2 || copies_.size() * (sampledBytes_ + blob(0).bytes) < kRotationBytes)
        addCopy();
}

const std::vector<GpuMat>& BlobData::images(size_t turn) const
{
    return copies_[turn % copies_.size()].images;
}

warpcv::BlobBuffer BlobData::blob(size_t turn) const
{
    const GpuMat& bytes = copies_[turn % copies_.size()].blob;
    return {bytes.data, static_cast<size_t>(bytes.cols)};
}

Traffic BlobData::minimumTraffic(size_t turn) const
{
    const warpcv::BlobBuffer output = blob(turn);
    return {copies_[turn % copies_.size()].pixels.data, sampledBytes_, output.data, output.bytes};
}

void BlobData::addCopy()
{
    const Workload& work = workload_;
    const int frames = work.crops ? 1 : work.count;
    const cv::Size stack(work.image.width, work.image.height * frames);
    Copy copy;
    // One more row than is used, since the floor reads whole sectors.
    const cv::Size allocated(stack.width, stack.height + 1);
    copy.pixels = work.packedRows ? cv::cuda::createContinuous(allocated, work.type)
                                  : GpuMat(allocated, work.type);
    if (copies_.empty()) {
        cv::Mat noise(allocated, work.type);
        cv::randu(noise, 0, noise.depth() == CV_16U ? 65536 : 256);
        copy.pixels.upload(noise);
    } else {
        copies_[0].pixels.copyTo(copy.pixels);
    }

    cv::RNG random(1);
    for (int i = 0; i < work.count; ++i)
        copy.images.push_back(copy.pixels(work.crops
                                              ? randomCrop(random, work.image)
                                              : cv::Rect({0, i * work.image.height}, work.image)));
    const int channels = work.params.dchannels != 0 ? work.params.dchannels : CV_MAT_CN(work.type);
    copy.blob.create(1,
                     work.count * channels * work.params.size.area() *
                         warpcv::detail::elementBytes(work.params.ddepth),
                     CV_8U);
    copies_.push_back(copy);
}

size_t BlobData::sampledBytes() const
{
    const GpuMat& pixels = copies_[0].pixels;
    const size_t pixelBytes = pixels.elemSize();
    const bool nearest = workload_.params.interpolation == cv::INTER_NEAREST;
    std::vector<bool> sampled(pixels.rows * pixels.step / kSectorBytes + 1);
    for (const GpuMat& image : copies_[0].images) {
        const auto fit = warpcv::getBlobTransform(image.size(), workload_.params);
        const std::set<int> columnSet = sampledIndices(fit.contentWidth, image.cols, nearest);
        const std::vector<int> columns(columnSet.begin(), columnSet.end());
        for (const int y : sampledIndices(fit.contentHeight, image.rows, nearest)) {
            for (const int x : columns) {
                const size_t offset = image.ptr(y) - pixels.data + x * pixelBytes;
                sampled[offset / kSectorBytes] = true;
                sampled[(offset + pixelBytes - 1) / kSectorBytes] = true;
            }
        }
    }
    return kSectorBytes * std::count(sampled.begin(), sampled.end(), true);
}

} // namespace perf
