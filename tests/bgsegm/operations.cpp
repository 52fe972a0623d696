// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include <opencv2/warpcv/background_model.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;
using warpcv::detail::BackgroundModel;

/// Starts a model, and shows it the three frames that are stacked in `src`. The last is learnt with
/// a known foreground, and gives the output. Frames and output may overlap only in one call, so
/// that is the only call that writes `dst`.
template <class Settings, bool GivesBackground>
void showThreeFrames(const GpuMat& src, const GpuMat& dst, cuda::Stream& stream)
{
    struct State {
        BackgroundModel<Settings> model;
        GpuMat mask;
    };
    // An earlier test may have had this address, and replacing its model would wait for the device.
    using ByFormat = std::map<std::array<int, 3>, State>;
    State& state = kept<ByFormat>(dst.data)[{src.rows, src.cols, src.type()}];
    state.model.apply(part(src, 0, 3), noArray(), state.mask, 1, stream);
    state.model.apply(part(src, 1, 3), noArray(), state.mask, -1, stream);
    if (GivesBackground)
        state.model.getBackgroundImage(dst, stream);
    else
        state.model.apply(part(src, 2, 3), state.mask, dst, 0.3, stream);
}

template <class Settings, bool GivesBackground>
Row ofThreeFrames(const char* name)
{
    return likeOnAPlainImage(
               name, {CV_8UC3, CV_8UC1, CV_16UC2, CV_32FC4},
               showThreeFrames<Settings, GivesBackground>,
               REFERENCE(Mat(src.rows / 3, src.cols, GivesBackground ? src.type() : CV_8UC1)))
        .ofParts(3)
        .withScratch(0)
        .refusing({CV_64FC3, CV_8UC(5)})
        .set(&Operation::defaultStreamWaits, 3)
        .set(&Operation::nans, Operation::Nans::LocallyUnspecified)
        // Small values, so that some pixels are background.
        .preparing([](const Mat& noise) {
            noise.convertTo(noise, -1, noise.depth() == CV_16U ? 0.002 : 0.2);
        });
}

} // namespace

std::vector<Operation> backgroundOperations()
{
    using warpcv::detail::Mog2Settings;
    using warpcv::detail::MogSettings;
    return {ofThreeFrames<MogSettings, false>("mog"), ofThreeFrames<Mog2Settings, false>("mog2"),
            ofThreeFrames<Mog2Settings, true>("backgroundImage")};
}

} // namespace support
