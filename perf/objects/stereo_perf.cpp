// SPDX-License-Identifier: Apache-2.0
#include "objects/comparison.hpp"
#include "objects/objects_perf.hpp"
#include "support/scenes.hpp"

#include <opencv2/cudabgsegm.hpp>
#include <opencv2/cudastereo.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;
using cuda::GpuMat;

struct Reprojection {
    void (*function)(InputArray, OutputArray, InputArray, int, cuda::Stream&);
};

struct Colouring {
    decltype(&warpcv::drawColorDisp) function;
};

void compareOnMaps(const Comparison& comparison, const GpuMat& map, const GpuMat& image)
{
    comparison.print("DisparityBilateralFilter", map.size(),
                     CREATING(createDisparityBilateralFilter(128)),
                     [&](auto& filter, Outputs& out, cuda::Stream& stream) {
                         filter.apply(map, image, out.first, stream);
                     });
    comparison.print(
        "reprojectImageTo3D", map.size(),
        [](bool isStock) {
            return makePtr<Reprojection>(isStock ? Reprojection{cuda::reprojectImageTo3D}
                                                 : Reprojection{warpcv::reprojectImageTo3D});
        },
        [&](Reprojection& chosen, Outputs& out, cuda::Stream& stream) {
            chosen.function(map, out.first, Matx44f::eye(), 4, stream);
        });
    comparison.print(
        "drawColorDisp", map.size(),
        [](bool isStock) {
            return makePtr<Colouring>(
                Colouring{isStock ? cuda::drawColorDisp : warpcv::drawColorDisp});
        },
        [&](Colouring& chosen, Outputs& out, cuda::Stream& stream) {
            chosen.function(map, out.first, 128, stream);
        });
}

void compareOnPair(const Comparison& comparison, const GpuMat& left, const GpuMat& right)
{
    const auto matcher = [&](const char* name, auto create) {
        comparison.print(name, left.size(), create,
                         [&](auto& method, Outputs& out, cuda::Stream& stream) {
                             method.compute(left, right, out.first, stream);
                         });
    };
    matcher("StereoBM", CREATING(createStereoBM(128)));
    matcher("StereoSGM, 4 paths", CREATING(createStereoSGM()));
    matcher("StereoSGM, 8 paths",
            CREATING(createStereoSGM(0, 128, 10, 120, 5, StereoSGBM::MODE_HH)));
    matcher("StereoBeliefPropagation", CREATING(createStereoBeliefPropagation(128)));
    matcher("StereoConstantSpaceBP", CREATING(createStereoConstantSpaceBP(128)));
    GpuMat map;
    warpcv::createStereoBM(128)->compute(left, right, map);
    compareOnMaps(comparison, map, left);
}

/// Goes round the frames of a video.
struct Watcher {
    std::function<void(const GpuMat& frame, GpuMat& mask, cuda::Stream& stream)> apply;
    size_t shown = 0;
};

void compareOnVideo(const Comparison& comparison, const Mat& picture)
{
    RNG random(1);
    std::vector<GpuMat> video;
    for (const Mat& frame : support::videoOf(random, picture, 60))
        video.emplace_back(frame);
    const auto subtractor = [&](const char* name, auto create) {
        const auto warmed = [&](bool isStock) {
            auto watcher = makePtr<Watcher>();
            watcher->apply = [made = create(isStock)](const GpuMat& frame, GpuMat& mask,
                                                      cuda::Stream& stream) {
                made->apply(frame, mask, -1, stream);
            };
            // A model that has seen only a few frames has fewer modes to update.
            GpuMat mask;
            for (size_t i = 0; i < 4 * video.size(); ++i)
                watcher->apply(video[i % video.size()], mask, cuda::Stream::Null());
            return watcher;
        };
        comparison.print(name, picture.size(), warmed,
                         [&](Watcher& watcher, Outputs& out, cuda::Stream& stream) {
                             watcher.apply(video[watcher.shown++ % video.size()], out.first,
                                           stream);
                         });
    };
    subtractor("MOG", CREATING(createBackgroundSubtractorMOG()));
    subtractor("MOG2", CREATING(createBackgroundSubtractorMOG2()));
}

} // namespace

int runStereo(const std::string& left, const std::string& right, const std::string& filter)
{
    const auto halved = [](const std::string& path) {
        Mat picture;
        pyrDown(readPicture(path, IMREAD_GRAYSCALE), picture);
        return picture;
    };
    const Mat pair[] = {halved(left), halved(right)};
    prepareGpu();
    const Comparison comparison(filter);
    for (const Size size : {Size(1241, 376), Size(1920, 1080)})
        compareOnPair(comparison, GpuMat(tiledTo(pair[0], size)), GpuMat(tiledTo(pair[1], size)));
    for (const Size size : {Size(768, 576), Size(1920, 1080)})
        compareOnVideo(Comparison(filter, false), tiledTo(readPicture(left, IMREAD_COLOR), size));
    return 0;
}

} // namespace perf
