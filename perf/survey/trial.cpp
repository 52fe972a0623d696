// SPDX-License-Identifier: Apache-2.0
#include "survey/trial.hpp"

#include "support/floor.hpp"
#include "support/scenes.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;
using cuda::GpuMat;

/// A tile of the picture. Deeper types get finer noise too, as from a better sensor.
Mat tileOf(Picture picture, int type)
{
    const Size size(1021, 769);
    const int channels = CV_MAT_CN(type);
    const int depth = CV_MAT_DEPTH(type);
    RNG random(1);
    Mat levels(size, CV_32FC(channels));
    random.fill(levels, RNG::UNIFORM, 0, picture == Picture::Noise ? 255 : 1);
    if (picture != Picture::Noise) {
        Mat scene = support::randomScene(random, size, channels);
        if (picture == Picture::Edges)
            Canny(scene.clone(), scene, 100, 300);
        if (picture != Picture::Scene)
            return scene > 128;
        add(levels, scene, levels, noArray(), CV_32F);
    }
    const double gain = depth == CV_8U ? 1 : depth >= CV_32F ? 1 / 256.0 : 128;
    levels.convertTo(levels, type, gain);
    return levels;
}

Operands operandsOf(const Trial& trial)
{
    Operands in;
    in.src = pictureOf(trial.picture, trial.size, trial.type);
    if (trial.extra == Extra::Image || trial.extra == Extra::Weights)
        in.src2 = pictureOf(Picture::Noise, trial.size, trial.type);
    if (trial.extra == Extra::Weights)
        in.xmap = in.ymap = pictureOf(Picture::Noise, trial.size, CV_32F);
    if (trial.extra == Extra::Mask)
        in.mask = pictureOf(Picture::Regions, trial.size, CV_8U);
    if (trial.prepare)
        trial.prepare(in);
    trial.warpcv(in, cuda::Stream::Null());
    return in;
}

} // namespace

Trial blobTrial(int type, Size from, Size to, int interpolation)
{
    warpcv::Image2BlobParams params(Scalar::all(1 / 255.0), to);
    params.interpolation = interpolation;
    return {"blob", type, from, [=](Operands& in, cuda::Stream& stream) {
                in.dst.create(1, to.area() * CV_MAT_CN(type), CV_32F);
                const GpuMat planes(to.height * CV_MAT_CN(type), to.width, CV_32F, in.dst.data);
                warpcv::blobFromImageWithParams(in.src, planes, params, stream);
            }};
}

GpuMat pictureOf(Picture picture, Size size, int type)
{
    static auto* const tiles = new std::map<std::pair<Picture, int>, GpuMat>;
    GpuMat& tile = (*tiles)[{picture, type}];
    if (tile.empty())
        tile.upload(tileOf(picture, type));
    const GpuMat part = tile(Rect({}, size) & Rect({}, tile.size()));
    GpuMat whole;
    warpcv::copyMakeBorder(part, whole, 0, size.height - part.rows, 0, size.width - part.cols,
                           BORDER_REFLECT);
    return whole;
}

std::string typeName(int type)
{
    return typeToString(type).substr(3);
}

PreparedTrial::PreparedTrial(const Trial& trial)
    : trial_(trial), rotation_(operandsOf(trial), trial.margin)
{
}

Subject PreparedTrial::subject(const DropinCase::Call& call) const
{
    return {[this, call](size_t turn, cuda::Stream& stream) {
        Operands images = rotation_.operands(turn);
        if (trial_.inPlace)
            images.dst = images.src;
        call(images, stream);
    }};
}

double PreparedTrial::floorMicroseconds() const
{
    const Operands in = rotation_.operands(0);
    const auto whole = static_cast<double>(bytesOf(in.src));
    const auto skipped = static_cast<size_t>(
        whole - std::clamp(trial_.sourceBytesRead.value_or(whole), std::min(whole, 16.0), whole));
    const size_t read = rotation_.readBytes() - skipped;
    static std::map<std::pair<size_t, size_t>, double> known;
    double& time = known[{read, bytesOf(in.dst)}];
    if (time == 0)
        time = gpuMicroseconds(floorFor([&](size_t turn) { return rotation_.traffic(turn, read); },
                                        kQuick.callsPerSample / 2),
                               kQuick);
    return time;
}

} // namespace perf
