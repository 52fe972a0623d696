// SPDX-License-Identifier: Apache-2.0
#include "inference/cases.hpp"
#include "runtime/depths.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

#include <algorithm>
#include <cmath>
#include <memory>

namespace perf {
namespace {

using cv::cuda::GpuMat;
using cv::cuda::Stream;
using namespace cv::warpcv;

constexpr int kWidth = 1920;
constexpr int kHeight = 1080;

/// Frames that are stacked vertically in one matrix.
struct Stack {
    int format;
    int count;
    cv::Size size{kWidth, kHeight};

    bool isNv12() const { return format == PIXEL_NV12; }
    int rows() const { return isNv12() ? size.height * 3 / 2 : size.height; }

    cv::Mat pixels() const
    {
        return cv::repeat(noise({size.width, rows()}, isNv12() ? CV_8UC1 : CV_8UC3, 0, 256), count,
                          1);
    }

    ImageView view(const GpuMat& stack, int index) const
    {
        const uchar* first = stack.ptr(index * rows());
        return isNv12()
                   ? raw::yuvView(format, first, first + size.height * stack.step, stack.step, size)
                   : raw::imageView(first, stack.step, size, CV_8UC3);
    }

    std::vector<ImageView> views(const GpuMat& stack) const
    {
        std::vector<ImageView> all(count);
        for (int i = 0; i < count; ++i)
            all[i] = view(stack, i);
        return all;
    }
};

size_t blobBytes(int count, cv::Size size, const Image2BlobParams& params)
{
    return size_t{3} * count * size.area() * cv::warpcv::detail::elementBytes(params.ddepth);
}

/// `needed` is the fraction of a frame's 32-byte sectors that have a non-zero weight.
InferenceCase batchCase(const std::string& name, Stack frames, const Image2BlobParams& params,
                        double needed = 1)
{
    return {name, [=] {
                const cv::Mat pixels = frames.pixels();
                const BlobTransform fit = getBlobTransform(frames.size, params);
                const Buffers buffers(
                    pixels, false,
                    static_cast<size_t>(needed *
                                        static_cast<double>(pixels.total() * pixels.elemSize())),
                    blobBytes(frames.count, {fit.blobWidth, fit.blobHeight}, params));
                return buffers.timing({[=](size_t turn, Stream& stream) {
                    const GpuMat& blob = buffers.output(turn);
                    blobFromViews(frames.views(buffers.input(turn)),
                                  BlobBuffer(blob.data, blob.cols), params, stream);
                }});
            }};
}

/// Regions of about 200 pixels a side in device memory, which together cover most of the frame.
InferenceCase regionCase(const char* name, int format, RegionKind kind,
                         const Image2BlobParams& params)
{
    constexpr int kRegions = 64;
    return {name, [=] {
                cv::RNG random(1);
                cv::Mat1f rows;
                for (int i = 0; i < kRegions; ++i) {
                    const cv::Matx14f box(random.uniform(0, kWidth - 300),
                                          random.uniform(0, kHeight - 300),
                                          random.uniform(100, 300), random.uniform(100, 300));
                    const cv::Matx<float, 1, 6> face(0.55F, 0.1F, -0.55F * box(0) - 0.1F * box(1),
                                                     -0.1F, 0.55F, 0.1F * box(0) - 0.55F * box(1));
                    rows.push_back(kind == REGION_BOX ? cv::Mat(box) : cv::Mat(face));
                }
                const GpuMat list(rows.reshape(1, 1));
                const Stack frames{format, 1};
                const cv::Mat pixels = frames.pixels();
                const Buffers buffers(pixels, false, pixels.total() * pixels.elemSize(),
                                      blobBytes(kRegions, params.size, params));
                return buffers.timing({[=](size_t turn, Stream& stream) {
                    const GpuMat& blob = buffers.output(turn);
                    blobFromRegions(frames.view(buffers.input(turn), 0),
                                    DeviceRegions(kind, list.ptr<float>(), kRegions),
                                    BlobBuffer(blob.data, blob.cols), params, stream);
                }});
            }};
}

/// Four cameras, each with its own maps of `mapSize` for a wide lens.
InferenceCase lensCase(const char* name, int format, cv::Size mapSize,
                       const Image2BlobParams& params, double needed)
{
    return {name, [=] {
                const Stack frames{format, 4};
                cv::Mat2f positions(mapSize);
                positions.forEach([&](cv::Vec2f& position, const int* at) {
                    const cv::Vec2d offset((at[1] + 0.5) / mapSize.width - 0.5,
                                           (at[0] + 0.5) / mapSize.height - 0.5);
                    const cv::Vec2d bent = offset * (1 - 0.25 * offset.dot(offset));
                    position = cv::Vec2d((bent[0] + 0.5) * kWidth, (bent[1] + 0.5) * kHeight);
                });
                cv::Mat whole;
                cv::Mat fractions;
                cv::convertMaps(positions, {}, whole, fractions, CV_16SC2);
                std::vector<GpuMat> map1;
                std::vector<GpuMat> map2;
                for (int i = 0; i < frames.count; ++i) {
                    map1.emplace_back(whole);
                    map2.emplace_back(fractions);
                }
                const cv::Mat pixels = frames.pixels();
                const Buffers buffers(
                    pixels, false,
                    static_cast<size_t>(needed *
                                        static_cast<double>(pixels.total() * pixels.elemSize())),
                    blobBytes(frames.count, params.size, params));
                return buffers.timing({[=](size_t turn, Stream& stream) {
                    const GpuMat& blob = buffers.output(turn);
                    blobFromRemap(frames.views(buffers.input(turn)), map1, map2,
                                  BlobBuffer(blob.data, blob.cols), params, stream);
                }});
            }};
}

/// Five objects from each of 16 frames, which cover a tenth of them.
InferenceCase packedCase(const char* name, const Image2BlobParams& params)
{
    return {name, [=] {
                const Stack frames{PIXEL_NV12, 16};
                const CropParams choice{5 * frames.count};
                const cv::Mat pixels = frames.pixels();
                const Buffers buffers(pixels, false, pixels.total() / 10,
                                      blobBytes(choice.slots, params.size, params));
                return buffers.timing(
                    {[=, found = scatteredBoxes(frames.count, 5),
                      crops = std::make_shared<Crops>()](size_t turn, Stream& stream) {
                         const GpuMat& blob = buffers.output(turn);
                         cropDetections(frames.views(buffers.input(turn)), found,
                                        BlobBuffer(blob.data, blob.cols), *crops, params, choice,
                                        stream);
                     },
                     2});
            }};
}

InferenceCase patchCase()
{
    return {"qwen_patches", [] {
                const cv::Size size(1316, 728);
                const cv::Mat blob = noise({size.width, 3 * size.height}, CV_32F, -1, 1);
                const size_t bytes = blob.total() * sizeof(float);
                const Buffers buffers(blob, true, bytes, 2 * bytes);
                return buffers.timing({[=](size_t turn, Stream& stream) {
                    constexpr int kArea = 14 * 14;
                    patchesFromBlob(
                        BlobView(buffers.input(turn).data, {1, 3, size.height, size.width}),
                        GpuMat(size.area() / kArea, 6 * kArea, CV_32F, buffers.output(turn).data),
                        {}, stream);
                }});
            }};
}

Image2BlobParams stretch(cv::Size size, int interpolation, int ddepth = CV_32F)
{
    Image2BlobParams params = presets::torchvision(0);
    params.paddingmode = DNN_PMODE_NULL;
    params.size = size;
    params.interpolation = interpolation;
    params.ddepth = ddepth;
    return params;
}

/// About what fraction of a BGR frame's 32-byte sectors have a non-zero weight.
double neededFraction(cv::Size frame, const Image2BlobParams& params)
{
    const BlobTransform fit = getBlobTransform(frame, params);
    const cv::Point2d scale(fit.toImage[0], fit.toImage[4]);
    const double shown = fit.contentWidth * scale.x * fit.contentHeight * scale.y / frame.area();
    if ((params.interpolation & INTER_ANTIALIAS) != 0)
        return shown;
    const int linearTaps = std::fmod(scale.y, 2) == 1 ? 1 : 2;
    const int taps = params.interpolation == cv::INTER_CUBIC ? 4 : linearTaps;
    return shown * std::min(taps / scale.y, 1.0) * std::min(32 / (3 * scale.x), 1.0);
}

} // namespace

std::vector<InferenceCase> presetCases()
{
    const std::pair<const char*, Image2BlobParams> all[] = {
        {"ultralyticsYolo", presets::ultralyticsYolo()},
        {"yolox", presets::yolox()},
        {"torchvision", presets::torchvision()},
        {"timm", presets::timm()},
        {"clip", presets::clip()},
        {"dinoV2", presets::dinoV2()},
        {"sam", presets::sam()},
        {"depthAnything", presets::depthAnything()},
        {"arcFace", presets::arcFace()},
        {"sam2", presets::sam2()},
        {"siglip", presets::siglip()},
        {"qwenVl", presets::qwenVl()},
        {"detr", presets::detr()},
        {"rtDetr", presets::rtDetr()}};
    std::vector<InferenceCase> cases;
    for (const auto& [preset, params] : all) {
        for (const Stack& frames :
             {Stack{PIXEL_C3, 1}, Stack{PIXEL_C3, 64, {500, 375}}, Stack{PIXEL_C3, 64}}) {
            const std::string name = cv::format("%s/%d_of_%dx%d", preset, frames.count,
                                                frames.size.width, frames.size.height);
            cases.push_back(batchCase(name, frames, params, neededFraction(frames.size, params)));
        }
    }
    cases.push_back(regionCase("arcFace/64_faces", PIXEL_C3, REGION_AFFINE, presets::arcFace()));
    cases.push_back(
        regionCase("boxes/64", PIXEL_C3, REGION_BOX, stretch({128, 256}, cv::INTER_LINEAR)));
    return cases;
}

std::vector<InferenceCase> blobCases()
{
    Image2BlobParams yolo = presets::ultralyticsYolo();
    yolo.ddepth = CV_16F;
    const cv::Size small(224, 224);
    const cv::Size fourK(3840, 2160);
    const int bilinear = cv::INTER_LINEAR | INTER_ANTIALIAS;
    // The resize reads a third of the luma rows, and two thirds of the chroma rows.
    constexpr double kEveryThirdRow = 4 / 9.0;
    // The crop keeps 224 of 455 columns and 224 of 256 rows.
    constexpr double kCentreCrop = 224.0 / 455 * 224 / 256;
    return {
        batchCase("nv12_letterbox_1", {PIXEL_NV12, 1}, yolo, kEveryThirdRow),
        batchCase("nv12_letterbox_32", {PIXEL_NV12, 32}, yolo, kEveryThirdRow),
        batchCase("nv12_stretch_32", {PIXEL_NV12, 32},
                  stretch({640, 640}, cv::INTER_LINEAR, CV_16F)),
        batchCase("pillow_bilinear_64", {PIXEL_C3, 64}, stretch(small, bilinear)),
        batchCase("pillow_bicubic_64", {PIXEL_C3, 64},
                  stretch(small, cv::INTER_CUBIC | INTER_ANTIALIAS)),
        batchCase("pillow_crop_64", {PIXEL_C3, 64}, presets::torchvision(), kCentreCrop),
        batchCase("pillow_bilinear_1", {PIXEL_C3, 1}, stretch(small, bilinear)),
        batchCase("pillow_nv12_32", {PIXEL_NV12, 32}, stretch(small, bilinear)),
        batchCase("sam_nv12_4k", {PIXEL_NV12, 1, fourK}, presets::sam()),
        batchCase("pillow_thumbnail_4k", {PIXEL_C3, 1, fourK},
                  stretch({32, 32}, cv::INTER_CUBIC | INTER_ANTIALIAS)),
        batchCase("area_1", {PIXEL_C3, 1}, stretch({640, 640}, cv::INTER_AREA)),
        batchCase("cubic_1", {PIXEL_C3, 1}, stretch({924, 518}, cv::INTER_CUBIC)),
        regionCase("boxes_bgr_64", PIXEL_C3, REGION_BOX, stretch({128, 256}, cv::INTER_LINEAR)),
        regionCase("boxes_nv12_64", PIXEL_NV12, REGION_BOX, stretch({128, 256}, cv::INTER_LINEAR)),
        regionCase("faces_64", PIXEL_C3, REGION_AFFINE, presets::arcFace()),
        packedCase("packed_crops_80", stretch(small, cv::INTER_LINEAR, CV_16F)),
        batchCase("cameras_bgr_4", {PIXEL_C3, 4}, yolo, 1 / 3.0),
        lensCase("cameras_bgr_4_lens", PIXEL_C3, {640, 360}, yolo, 2 / 3.0),
        lensCase("cameras_bgr_4_full_lens", PIXEL_C3, {kWidth, kHeight}, yolo, 2 / 3.0),
        batchCase("cameras_nv12_4", {PIXEL_NV12, 4}, yolo, kEveryThirdRow),
        lensCase("cameras_nv12_4_lens", PIXEL_NV12, {640, 360}, yolo, 7 / 9.0),
        patchCase(),
    };
}

} // namespace perf
