// SPDX-License-Identifier: Apache-2.0
// Augmentation and analysis.
#include "inference/cases.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/warpcv.hpp>

#include <memory>

namespace perf {
namespace {

using cv::cuda::GpuMat;
using cv::cuda::Stream;
using namespace cv::warpcv;

constexpr int kCols = 3840;
constexpr int kRows = 2160;

GpuMat planeOf(const GpuMat& planes, int index)
{
    return planes.rowRange(index * kRows, (index + 1) * kRows);
}

/// `count` 4K images, stacked vertically.
struct Planes {
    int count;
    int type;

    size_t bytes() const { return size_t{kCols} * kRows * count * CV_ELEM_SIZE(type); }
};

using PlanesCall = std::function<void(const GpuMat& src, const GpuMat& dst, Stream& stream)>;

Prepared planesTiming(Planes in, Planes out, const PlanesCall& call, int launches = 1)
{
    cv::Mat pixels;
    noise({kCols, kRows * std::max(in.count, 1)}, CV_8UC(CV_MAT_CN(in.type)), 0, 256)
        .convertTo(pixels, in.type);
    const Buffers buffers(pixels, true, in.bytes(), out.bytes());
    return buffers.timing({[=](size_t turn, Stream& stream) {
                               call(buffers.input(turn),
                                    {kRows * out.count, kCols, out.type, buffers.output(turn).data},
                                    stream);
                           },
                           launches});
}

InferenceCase planesCase(const char* name, Planes in, Planes out, const PlanesCall& call,
                         int launches = 1)
{
    return {name, [=] { return planesTiming(in, out, call, launches); }};
}

/// The eigenvalues by cv::cuda calls: (xx + yy) / 2 +- hypot((xx - yy) / 2, xy).
Subject stockEigenvalues()
{
    const auto scratch = std::make_shared<std::array<GpuMat, 2>>();
    const PlanesCall chain = [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        auto& [half, radius] = *scratch;
        cv::cuda::addWeighted(planeOf(src, 0), 0.5, planeOf(src, 2), -0.5, 0, half, -1, stream);
        cv::cuda::magnitude(half, planeOf(src, 1), radius, stream);
        cv::cuda::add(planeOf(src, 2), half, half, cv::noArray(), -1, stream);
        cv::cuda::add(half, radius, planeOf(dst, 0), cv::noArray(), -1, stream);
        cv::cuda::subtract(half, radius, planeOf(dst, 1), cv::noArray(), -1, stream);
    };
    return planesTiming({3, CV_32F}, {2, CV_32F}, chain, 5).subject;
}

/// 32 photographs of 500x375, each rotated and scaled to 224x224 fp16.
Prepared warpedBatch()
{
    constexpr int kImages = 32;
    const cv::Size size(500, 375);
    const Image2BlobParams params(cv::Scalar::all(1 / 255.0), {224, 224}, {}, true, CV_16F);
    std::vector<AffineWarp> warps(kImages);
    for (int i = 0; i < kImages; ++i) {
        AffineParams change;
        change.angle = 2 * i - kImages;
        warps[i] = getAffineWarp(size, params.size, change);
    }
    const cv::Mat pixels = noise({size.width, kImages * size.height}, CV_8UC3, 0, 256);
    const Buffers buffers(pixels, false, pixels.total() * 3,
                          size_t{6} * kImages * params.size.area());
    return buffers.timing({[=](size_t turn, Stream& stream) {
        std::vector<GpuMat> images(kImages);
        for (int i = 0; i < kImages; ++i)
            images[i] = buffers.input(turn).rowRange(i * size.height, (i + 1) * size.height);
        const GpuMat& blob = buffers.output(turn);
        blobFromWarps(images, warps, BlobBuffer(blob.data, blob.cols), params, stream);
    }});
}

} // namespace

std::vector<InferenceCase> trainingCases()
{
    const PlanesCall eigenvalues = [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        hessianEigenvalues(planeOf(src, 0), planeOf(src, 1), planeOf(src, 2), planeOf(dst, 0),
                           planeOf(dst, 1), stream);
    };
    const PlanesCall hessian = [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        hessianMatrix(src, planeOf(dst, 0), planeOf(dst, 1), planeOf(dst, 2), 2, cv::BORDER_DEFAULT,
                      stream);
    };
    const PlanesCall spot = [](const GpuMat& /*src*/, const GpuMat& dst, Stream& stream) {
        gaussianImage(dst, dst.size(), {1900, 1000}, {600, 400}, 1, CV_32F, stream);
    };
    const PlanesCall gray = [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        planarToGray(src, dst, cv::COLOR_RGB2GRAY, stream);
    };
    const PlanesCall lighting = [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        adjustLighting(src, dst, Lighting(0.4, 1.2), {0, 255}, stream);
    };
    const PlanesCall blur = [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        gaussianBlur(src, dst, 1.5, 41, cv::BORDER_DEFAULT, stream);
    };
    const PlanesCall grain = [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        addNoise(src, dst, Noise::gaussian(0, 5), 1, stream);
    };
    InferenceCase compared = planesCase("eigenvalues_32f", {3, CV_32F}, {2, CV_32F}, eigenvalues);
    compared.stock = stockEigenvalues;
    return {compared,
            planesCase("eigenvalues_16s", {3, CV_16S}, {2, CV_32F}, eigenvalues),
            planesCase("gaussian_image", {0, CV_32F}, {1, CV_32F}, spot),
            planesCase("gray_8u", {3, CV_8U}, {1, CV_8U}, gray),
            planesCase("gray_32f", {3, CV_32F}, {1, CV_32F}, gray),
            planesCase("lighting_8uc3", {1, CV_8UC3}, {1, CV_8UC3}, lighting),
            planesCase("lighting_32fc3", {1, CV_32FC3}, {1, CV_32FC3}, lighting),
            planesCase("hessian", {1, CV_32F}, {3, CV_32F}, hessian, 5),
            planesCase("blur_16f", {3, CV_16F}, {3, CV_16F}, blur),
            planesCase("noise_16f", {3, CV_16F}, {3, CV_16F}, grain),
            {"warps", warpedBatch}};
}

} // namespace perf
