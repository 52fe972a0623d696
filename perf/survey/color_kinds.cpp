// SPDX-License-Identifier: Apache-2.0
// The colour conversions and blends.
#include "survey/draw.hpp"

#include <opencv2/cudaimgproc.hpp>
#include <opencv2/warpcv.hpp>

#define CODE(name) #name, COLOR_##name

namespace perf {
namespace {

using namespace cv;

Trial colorConversion(Draw& draw)
{
    struct Conversion {
        const char* name;
        int code;
        int channels;
        bool takes16Bits;
    };
    const auto chosen = draw.oneOf<Conversion>({{CODE(BGR2RGB), 3, true},
                                                {CODE(BGR2RGB), 3, true},
                                                {CODE(BGR2GRAY), 3, true},
                                                {CODE(BGR2GRAY), 3, true},
                                                {CODE(BGRA2GRAY), 4, true},
                                                {CODE(BGR2BGRA), 3, true},
                                                {CODE(BGRA2BGR), 4, true},
                                                {CODE(GRAY2BGR), 1, true},
                                                {CODE(BGR2YCrCb), 3, true},
                                                {CODE(YUV2BGR), 3, true},
                                                {CODE(BGR2HSV), 3, false},
                                                {CODE(HSV2BGR), 3, false},
                                                {CODE(BGR2HLS), 3, false},
                                                {CODE(BGR2Lab), 3, false},
                                                {CODE(Lab2BGR), 3, false}});
    const int type = chosen.takes16Bits ? draw.type({CV_8U, CV_16U, CV_32F}, {chosen.channels})
                                        : draw.type({CV_8U, CV_32F}, {chosen.channels});
    return TRIAL(format("cvtColor %s", chosen.name),
                 BOTH(cvtColor, in.src, in.dst, chosen.code, 0));
}

Trial fromVideo(Draw& draw)
{
    const Size even(draw.size().width & -2, draw.size().height & -2);
    if (draw.chance(0.3))
        return {"cvtColor YUY2", CV_8UC2, even,
                CALL(warpcv::cvtColor, in.src, in.dst, COLOR_YUV2BGR_YUY2, 0)};
    return {"cvtColor NV12",
            CV_8UC1,
            {even.width, even.height * 3 / 2},
            CALL(warpcv::cvtColor, in.src, in.dst, COLOR_YUV2BGR_NV12, 0)};
}

Trial fromBayer(Draw& draw)
{
    const int type = draw.type({CV_8U, CV_16U}, {1});
    if (draw.chance(0.3))
        return TRIAL("demosaicing MHT",
                     BOTH(demosaicing, in.src, in.dst, cuda::COLOR_BayerRG2BGR_MHT, -1));
    return TRIAL("demosaicing", BOTH(demosaicing, in.src, in.dst, COLOR_BayerRG2BGR, -1));
}

Trial blending(Draw& draw)
{
    const bool hasAlpha = draw.chance(0.5);
    const int type =
        hasAlpha ? draw.type({CV_8U, CV_16U, CV_32F}, {4}) : draw.type({CV_8U, CV_32F});
    if (hasAlpha)
        return TRIAL("alphaComp", BOTH(alphaComp, in.src, in.src2, in.dst, cuda::ALPHA_OVER),
                     Extra::Image);
    return TRIAL("blendLinear", BOTH(blendLinear, in.src, in.src2, in.xmap, in.ymap, in.dst),
                 Extra::Weights);
}

} // namespace

std::vector<Kind> colorKinds()
{
    return {{7, colorConversion}, {1, fromVideo}, {1, fromBayer}, {1, blending}};
}

} // namespace perf
