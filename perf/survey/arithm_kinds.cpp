// SPDX-License-Identifier: Apache-2.0
// The element-wise calls, and those that move pixels.
#include "survey/draw.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;
using cuda::GpuMat;

Trial twoImages(Draw& draw)
{
    const int type = draw.type();
    const auto kImage = Extra::Image;
    return draw
        .oneOf<Trial>({
            TRIAL("add", BOTH(add, in.src, in.src2, in.dst, noArray(), -1), kImage),
            TRIAL("subtract", BOTH(subtract, in.src, in.src2, in.dst, noArray(), -1), kImage),
            TRIAL("multiply", BOTH(multiply, in.src, in.src2, in.dst, 1 / 255.0, -1), kImage),
            TRIAL("divide", BOTH(divide, in.src, in.src2, in.dst, 255, -1), kImage),
            TRIAL("absdiff", BOTH(absdiff, in.src, in.src2, in.dst), kImage),
            TRIAL("addWeighted", BOTH(addWeighted, in.src, 0.7, in.src2, 0.3, 1, in.dst, -1),
                  kImage),
            TRIAL("max", BOTH(max, in.src, in.src2, in.dst), kImage),
            TRIAL("bitwise_and", BOTH(bitwise_and, in.src, in.src2, in.dst, noArray()), kImage),
        })
        .orInPlace();
}

Trial oneImage(Draw& draw)
{
    const int type = draw.type();
    const Scalar mean(103.9, 116.8, 123.7, 1);
    const double level = CV_MAT_DEPTH(type) >= CV_32F ? 0.5 : 127;
    return draw
        .oneOf<Trial>({
            TRIAL("subtract a scalar", BOTH(subtract, in.src, mean, in.dst, noArray(), -1)),
            TRIAL("multiply by a scalar", BOTH(multiply, in.src, mean / 100, in.dst, 1, -1)),
            TRIAL("divide by a scalar", BOTH(divide, in.src, mean / 100, in.dst, 1, -1)),
            TRIAL("threshold", BOTH(threshold, in.src, in.dst, level, 255, THRESH_BINARY)),
            TRIAL("threshold to zero", BOTH(threshold, in.src, in.dst, level, 0, THRESH_TOZERO)),
            TRIAL("bitwise_not", BOTH(bitwise_not, in.src, in.dst, noArray())),
        })
        .orInPlace();
}

Trial maths(Draw& draw)
{
    const int type = draw.type({CV_16F, CV_32F});
    return draw
        .oneOf<Trial>(
            {TRIAL("sqrt", BOTH(sqrt, in.src, in.dst)), TRIAL("exp", BOTH(exp, in.src, in.dst)),
             TRIAL("log", BOTH(log, in.src, in.dst)), TRIAL("abs", BOTH(abs, in.src, in.dst)),
             TRIAL("pow", BOTH(pow, in.src, 2.2, in.dst))})
        .orInPlace();
}

Trial polar(Draw& draw)
{
    const int type = CV_32FC1;
    return draw.oneOf<Trial>(
        {TRIAL("magnitude", BOTH(magnitude, in.src, in.src2, in.dst), Extra::Image),
         TRIAL("phase", BOTH(phase, in.src, in.src2, in.dst, false), Extra::Image)});
}

Trial selection(Draw& draw)
{
    const int type = draw.type();
    const double top = CV_MAT_DEPTH(type) >= CV_32F ? 0.8 : 220;
    return draw.oneOf<Trial>({
        TRIAL("compare", BOTH(compare, in.src, in.src2, in.dst, CMP_GT), Extra::Image),
        TRIAL("inRange", BOTH(inRange, in.src, Scalar::all(top / 8), Scalar::all(top), in.dst)),
        TRIAL("copyTo with a mask", CALL(warpcv::copyTo, in.src, in.dst, in.mask),
              CALL(in.src.copyTo, in.dst, in.mask), Extra::Mask),
    });
}

Trial conversion(Draw& draw)
{
    const int type = draw.type();
    const int depth = CV_MAT_DEPTH(type) == CV_32F  ? draw.oneOf({CV_8U, CV_8U, CV_16U, CV_16F})
                      : CV_MAT_DEPTH(type) == CV_8U ? draw.oneOf({CV_32F, CV_32F, CV_16S, CV_16F})
                                                    : draw.oneOf({CV_8U, CV_32F});
    return TRIAL(format("convertTo %s", depthToString(depth) + 3),
                 CALL(warpcv::convertTo, in.src, in.dst, depth, 0.5),
                 depth == CV_16F ? DropinCase::Call() : CALL(in.src.convertTo, in.dst, depth, 0.5));
}

Trial lookUp(Draw& draw)
{
    const int type = draw.type({CV_8U}, {1, 3});
    Mat table(1, 256, CV_8U);
    draw.random().fill(table, RNG::UNIFORM, 0, 256);
    return TRIAL("LookUpTable", BOTH_METHODS(createLookUpTable(table), transform, in.src, in.dst))
        .orInPlace();
}

/// The planes of an image's channels, one below the other in `all`.
std::vector<GpuMat> planesIn(const GpuMat& all, int channels)
{
    std::vector<GpuMat> planes(channels);
    for (int c = 0; c < channels; ++c)
        planes[c] = all.rowRange(c * all.rows / channels, (c + 1) * all.rows / channels);
    return planes;
}

Trial channels(Draw& draw)
{
    const int type = draw.type({CV_8U, CV_16U, CV_16F, CV_32F}, {2, 3, 4});
    const int count = CV_MAT_CN(type);
    const Size stacked(draw.size().width, draw.size().height * count);
    const bool splits = draw.chance(0.6);
    Trial trial = splits
                      ? TRIAL("split", BOTH(split, in.src, planesIn(in.dst, count).data()))
                      : TRIAL("merge", BOTH(merge, planesIn(in.src, count).data(), count, in.dst));
    trial.prepare = [=](Operands& in) {
        (splits ? in.dst : in.src) = pictureOf(Picture::Scene, stacked, CV_MAT_DEPTH(type));
    };
    return trial;
}

Trial layout(Draw& draw)
{
    const int type = draw.type();
    const int code = draw.between(-1, 1);
    const int pad = cvRound(draw.scaleBetween(1, 128));
    const int border = draw.border();
    return draw.oneOf<Trial>({
        TRIAL(format("flip %d", code), BOTH(flip, in.src, in.dst, code)),
        TRIAL("transpose", BOTH(transpose, in.src, in.dst)),
        TRIAL(format("copyMakeBorder %d, border %d", pad, border),
              BOTH(copyMakeBorder, in.src, in.dst, pad, pad, pad, pad, border, Scalar::all(114))),
    });
}

} // namespace

std::vector<Kind> arithmKinds()
{
    return {{4, twoImages},  {3, oneImage}, {1, maths},    {0.5, polar}, {2, selection},
            {2, conversion}, {0.5, lookUp}, {2, channels}, {3, layout}};
}

} // namespace perf
