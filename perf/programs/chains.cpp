// SPDX-License-Identifier: Apache-2.0
// Twelve chains of the kinds that public programs have. Each keeps its authors' habits, such as
// making its temporaries, filters or stream anew for every frame.
#include "programs/chains.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudafilters.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudawarping.hpp>

namespace perf {
namespace {

using namespace cv;
using cuda::GpuMat;

const Scalar kMean(0.485, 0.456, 0.406);
const Scalar kDeviation(0.229, 0.224, 0.225);

/// Headers of three dense planes, which do not own their memory.
std::vector<GpuMat> planesIn(const GpuMat& memory, int side, int depth)
{
    std::vector<GpuMat> planes;
    for (size_t plane = 0; plane < 3; ++plane)
        planes.emplace_back(side, side, depth,
                            memory.data + plane * side * side * CV_ELEM_SIZE(depth));
    return planes;
}

Chain::Frame classifierInput()
{
    return [tensor = GpuMat(1, 3 * 224 * 224, CV_32F)](Frames& frames) {
        GpuMat frame;
        frames.upload(0, frame);
        GpuMat resized;
        cuda::resize(frame, resized, {224, 224}, 0, 0, INTER_NEAREST);
        GpuMat floats;
        resized.convertTo(floats, CV_32FC3, 1.F / 255);
        cuda::subtract(floats, kMean, floats);
        cuda::divide(floats, kDeviation, floats);
        std::vector<GpuMat> planes = planesIn(tensor, 224, CV_32F);
        cuda::split(floats, planes);
        frames.keep(tensor);
    };
}

Chain::Frame letterbox()
{
    return [tensor = GpuMat(1, 3 * 640 * 640, CV_32F)](Frames& frames) {
        GpuMat frame;
        frames.upload(0, frame);
        GpuMat resized;
        cuda::resize(frame, resized, {640, 360});
        GpuMat padded;
        cuda::copyMakeBorder(resized, padded, 140, 140, 0, 0, BORDER_CONSTANT, Scalar::all(114));
        GpuMat floats;
        padded.convertTo(floats, CV_32FC3, 1.0 / 255);
        cuda::cvtColor(floats, floats, COLOR_BGR2RGB);
        std::vector<GpuMat> channels;
        cuda::split(floats, channels);
        std::vector<GpuMat> planes = planesIn(tensor, 640, CV_32F);
        for (int c = 0; c < 3; ++c)
            channels[c].copyTo(planes[c]);
        frames.keep(tensor);
    };
}

Chain::Frame engineWrapper()
{
    return
        [tensor = GpuMat(1, 640 * 640, CV_32FC3), stream = cuda::Stream()](Frames& frames) mutable {
            GpuMat frame;
            frames.upload(0, frame);
            GpuMat resized;
            cuda::resize(frame, resized, {640, 360});
            const GpuMat padded(640, 640, CV_8UC3, Scalar::all(114));
            resized.copyTo(padded(Rect(0, 0, 640, 360)));
            const GpuMat bytes(1, 640 * 640, CV_8UC3);
            std::vector<GpuMat> planes = planesIn(bytes, 640, CV_8U);
            cuda::split(padded, planes);
            GpuMat floats;
            bytes.convertTo(floats, CV_32FC3, 1.F / 255);
            cuda::subtract(floats, kMean, floats);
            cuda::divide(floats, kDeviation, floats);
            cudaMemcpyAsync(tensor.data, floats.data, floats.cols * floats.elemSize(),
                            cudaMemcpyDeviceToDevice, cuda::StreamAccessor::getStream(stream));
            frames.keep(tensor);
        };
}

Chain::Frame changedPixels()
{
    return [](Frames& frames) {
        GpuMat previous;
        GpuMat frame;
        frames.upload(0, previous);
        frames.upload(1, frame);
        GpuMat difference;
        cuda::absdiff(previous, frame, difference);
        cuda::cvtColor(difference, difference, COLOR_BGR2GRAY);
        cuda::threshold(difference, difference, 25, 255, THRESH_BINARY);
        frames.keep(cuda::countNonZero(difference) / static_cast<double>(difference.size().area()));
    };
}

Chain::Frame mattingBlend()
{
    return [](Frames& frames) {
        GpuMat inputs[3];
        for (int i = 0; i < 3; ++i) {
            frames.upload(i, inputs[i]);
            inputs[i].convertTo(inputs[i], CV_32F, 1.0 / 255);
        }
        const auto& [background, foreground, matte] = inputs;
        GpuMat alpha;
        cuda::merge(std::vector<GpuMat>{matte, matte, matte}, alpha);
        GpuMat inverse;
        cuda::subtract(Scalar::all(1), alpha, inverse);
        GpuMat behind;
        cuda::multiply(background, inverse, behind);
        GpuMat inFront;
        cuda::multiply(foreground, alpha, inFront);
        GpuMat blended;
        cuda::add(behind, inFront, blended);
        frames.download(blended, 0);
    };
}

Chain::Frame gradientVideo()
{
    return [](Frames& frames) {
        GpuMat frame;
        frames.upload(0, frame);
        cuda::createGaussianFilter(CV_8UC3, CV_8UC3, {9, 9}, 0)->apply(frame, frame);
        GpuMat gray;
        cuda::cvtColor(frame, gray, COLOR_RGB2GRAY);
        GpuMat sizes[2];
        for (int axis = 0; axis < 2; ++axis) {
            GpuMat gradient;
            cuda::createScharrFilter(CV_8U, CV_16S, 1 - axis, axis)->apply(gray, gradient);
            cuda::abs(gradient, gradient);
            gradient.convertTo(sizes[axis], CV_8U);
        }
        cuda::addWeighted(sizes[0], 0.5, sizes[1], 0.5, 0, gray);
        cuda::subtract(Scalar::all(255), gray, gray);
        cuda::cvtColor(gray, frame, COLOR_GRAY2BGR);
        frames.download(frame, 0);
    };
}

double similarityOf(const GpuMat& x, const GpuMat& y, cuda::Filter& gaussian)
{
    constexpr double kC1 = 6.5025;
    constexpr double kC2 = 58.5225;
    GpuMat means[2];
    gaussian.apply(x, means[0]);
    gaussian.apply(y, means[1]);
    // For x with x, y with y, and x with y.
    GpuMat products[3];
    GpuMat meanProducts[3];
    GpuMat covariances[3];
    for (int i = 0; i < 3; ++i) {
        cuda::multiply(i == 1 ? y : x, i == 0 ? x : y, products[i]);
        cuda::multiply(means[i == 1 ? 1 : 0], means[i == 0 ? 0 : 1], meanProducts[i]);
        gaussian.apply(products[i], covariances[i]);
        cuda::subtract(covariances[i], meanProducts[i], covariances[i]);
    }
    GpuMat first;
    GpuMat second;
    GpuMat numerator;
    meanProducts[2].convertTo(first, -1, 2, kC1);
    covariances[2].convertTo(second, -1, 2, kC2);
    cuda::multiply(first, second, numerator);
    cuda::addWeighted(meanProducts[0], 1, meanProducts[1], 1, kC1, first);
    cuda::addWeighted(covariances[0], 1, covariances[1], 1, kC2, second);
    cuda::multiply(first, second, first);
    GpuMat map;
    cuda::divide(numerator, first, map);
    return cuda::sum(map)[0] / map.size().area();
}

Chain::Frame structuralSimilarity()
{
    return [](Frames& frames) {
        GpuMat images[2];
        GpuMat floats[2];
        std::vector<GpuMat> channels[2];
        for (int i = 0; i < 2; ++i) {
            frames.upload(i, images[i]);
            images[i].convertTo(floats[i], CV_32F);
            cuda::split(floats[i], channels[i]);
        }
        const Ptr<cuda::Filter> gaussian = cuda::createGaussianFilter(CV_32F, -1, {11, 11}, 1.5);
        Scalar similarity;
        for (int c = 0; c < 3; ++c)
            similarity[c] = similarityOf(channels[0][c], channels[1][c], *gaussian);
        frames.keep(similarity);
    };
}

Chain::Frame redMask()
{
    return [frame = GpuMat(), hsv = GpuMat(), low = GpuMat(), high = GpuMat(), mask = GpuMat(),
            stream = cuda::Stream()](Frames& frames) mutable {
        frames.upload(0, frame, stream);
        cuda::cvtColor(frame, hsv, COLOR_BGR2HSV, 0, stream);
        cuda::inRange(hsv, {0, 70, 50}, {10, 255, 255}, low, stream);
        cuda::inRange(hsv, {170, 70, 50}, {180, 255, 255}, high, stream);
        cuda::bitwise_or(low, high, mask, noArray(), stream);
        frames.download(mask, 0, stream);
        stream.waitForCompletion();
    };
}

Chain::Frame flatField()
{
    Mat dark(2048, 2048, CV_16U);
    Mat span(dark.size(), CV_32F);
    randu(dark, 0, 200);
    randu(span, 50'000, 65'000);
    return [dark = GpuMat(dark), span = GpuMat(span), frame = GpuMat(), temporary = GpuMat(),
            floats = GpuMat(), corrected = GpuMat()](Frames& frames) mutable {
        frames.upload(0, frame);
        const Rect area({}, frame.size());
        cuda::lshift(frame, Scalar_<int>(4), frame);
        cuda::subtract(frame, dark(area), temporary);
        temporary.convertTo(floats, CV_32F);
        cuda::divide(floats, span(area), temporary);
        temporary.convertTo(corrected, CV_16U, 65536);
        frames.download(corrected, 0);
    };
}

Chain::Frame sharpenAndBalance()
{
    return [](Frames& frames) {
        cuda::Stream stream;
        GpuMat frame;
        frames.upload(0, frame, stream);
        frame.convertTo(frame, -1, 0.9, 12, stream);
        GpuMat blurred;
        cuda::createGaussianFilter(CV_8UC3, -1, {}, 1.5)->apply(frame, blurred, stream);
        cuda::addWeighted(frame, 1.5, blurred, -0.5, 0, frame, -1, stream);
        std::vector<GpuMat> channels;
        cuda::split(frame, channels, stream);
        stream.waitForCompletion();
        const Vec3d sums(cuda::sum(channels[0])[0], cuda::sum(channels[1])[0],
                         cuda::sum(channels[2])[0]);
        for (int c = 0; c < 3; ++c)
            channels[c].convertTo(channels[c], -1, (sums[0] + sums[1] + sums[2]) / 3 / sums[c], 0,
                                  stream);
        cuda::merge(channels, frame, stream);
        frames.download(frame, 0, stream);
        stream.waitForCompletion();
    };
}

Chain::Frame stereoRectification()
{
    GpuMat xmap;
    GpuMat ymap;
    cuda::buildWarpAffineMaps(Mat(Matx23d(1, 1.0 / 64, -4, -1.0 / 64, 1, 8)), true, {1280, 720},
                              xmap, ymap);
    return [=](Frames& frames) {
        GpuMat raw[2];
        GpuMat rectified[2];
        GpuMat gray[2];
        GpuMat small[2];
        for (int eye = 0; eye < 2; ++eye) {
            frames.upload(eye, raw[eye]);
            const Rect area({}, raw[eye].size());
            cuda::remap(raw[eye], rectified[eye], xmap(area), ymap(area), INTER_LINEAR,
                        BORDER_CONSTANT);
            cuda::cvtColor(rectified[eye], gray[eye], COLOR_BGR2GRAY);
            cuda::resize(gray[eye], small[eye], {640, 360});
            frames.download(small[eye], eye);
        }
        for (int eye = 0; eye < 2; ++eye) {
            GpuMat forModel;
            cuda::resize(gray[eye], forModel, {512, 288});
            frames.download(forModel, 2 + eye);
        }
    };
}

Chain::Frame ballAndGoal()
{
    struct Search {
        int rows;
        Range hues;
        GpuMat mask{}, eroded{}, dilated{};
    };
    const Mat square = getStructuringElement(MORPH_RECT, {3, 3});
    return
        [searches = std::vector<Search>{{772, {5, 40}}, {200, {100, 130}}},
         erode = cuda::createMorphologyFilter(MORPH_ERODE, CV_8U, square),
         dilate = cuda::createMorphologyFilter(MORPH_DILATE, CV_8U, square), mosaic = GpuMat(),
         colour = GpuMat(), hsv = GpuMat(), counts = GpuMat(1, 2, CV_32S)](Frames& frames) mutable {
            frames.upload(0, mosaic);
            cuda::demosaicing(mosaic, colour, COLOR_BayerBG2RGB);
            cuda::cvtColor(colour, hsv, COLOR_RGB2HSV);
            for (int i = 0; i < 2; ++i) {
                Search& search = searches[i];
                const GpuMat searched = hsv.rowRange(0, std::min(search.rows, hsv.rows));
                search.mask.create(searched.size(), CV_8U);
                queueInRange(searched, search.hues.start, search.hues.end, search.mask);
                erode->apply(search.mask, search.eroded);
                dilate->apply(search.eroded, search.dilated);
                queueCount(search.dilated, counts.col(i));
            }
            frames.download(searches[0].dilated, 0);
            frames.download(colour, 1);
        };
}

} // namespace

std::vector<Chain> chains()
{
    const Size hd(1280, 720);
    const Size fullHd(1920, 1080);
    return {{"Classifier input", fullHd, {CV_8UC3}, classifierInput},
            {"Letterbox", fullHd, {CV_8UC3}, letterbox},
            {"Engine wrapper", fullHd, {CV_8UC3}, engineWrapper},
            {"Share of changed pixels", fullHd, {CV_8UC3, CV_8UC3}, changedPixels},
            {"Matting blend", fullHd, {CV_8UC3, CV_8UC3, CV_8UC1}, mattingBlend},
            {"Gradient video", fullHd, {CV_8UC3}, gradientVideo},
            {"Structural similarity", fullHd, {CV_8UC3, CV_8UC3}, structuralSimilarity},
            {"Red mask", hd, {CV_8UC3}, redMask},
            {"Flat-field correction", {2048, 2048}, {CV_16UC1}, flatField},
            {"Sharpen and balance", fullHd, {CV_8UC3}, sharpenAndBalance},
            {"Stereo rectification", hd, {CV_8UC3, CV_8UC3}, stereoRectification},
            {"Ball and goal", {1032, 772}, {CV_8UC1}, ballAndGoal}};
}

} // namespace perf
