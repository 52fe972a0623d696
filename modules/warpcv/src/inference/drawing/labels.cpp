// SPDX-License-Identifier: Apache-2.0
// Renders the pictures of the labels on the host, and draws them.
#include "arguments/images.hpp"
#include "inference/drawing/scene_plan.hpp"
#include "runtime/scalar_checks.hpp"

#include <opencv2/imgproc.hpp>

namespace cv::warpcv {
namespace {

class Lettering {
public:
    explicit Lettering(int height)
        : height_(height), thickness_(1 + height / 28),
          scale_(getFontScaleFromHeight(FONT_HERSHEY_SIMPLEX, height * 7 / 10, thickness_))
    {
    }

    int widthOf(const std::string& text) const
    {
        int baseline = 0;
        return getTextSize(text, FONT_HERSHEY_SIMPLEX, scale_, thickness_, &baseline).width;
    }

    /// The text, `indent` pixels into a picture that is cut off at `width`.
    Mat render(const std::string& text, int width, int indent, double shrink = 1) const
    {
        Mat picture = Mat::zeros(height_, width, CV_8U);
        putText(picture, text, {indent, height_ * 3 / 4}, FONT_HERSHEY_SIMPLEX, scale_ * shrink,
                Scalar::all(UINT8_MAX), thickness_, LINE_AA);
        return picture;
    }

private:
    int height_, thickness_;
    double scale_;
};

} // namespace

Labels::Labels(const std::vector<std::string>& names, int height, bool showScores)
    : showScores_(showScores)
{
    detail::Call call("warpcv::Labels", nullptr);
    detail::requireWithin(call, height, 8, 256, "height");
    const Lettering font(height);
    glyphWidth_ = font.widthOf("0");
    std::vector<Mat> pictures;
    for (const char glyph : std::string("0123456789% ")) {
        const std::string text(1, glyph);
        const double fit = std::min(1.0, 1.0 * glyphWidth_ / std::max(font.widthOf(text), 1));
        pictures.push_back(font.render(text, glyphWidth_, 0, fit));
    }
    std::vector<int> starts{detail::kGlyphs * glyphWidth_};
    const int indent = glyphWidth_ / 3;
    for (const std::string& name : names) {
        detail::requireWithin(call, static_cast<double>(name.size()), 0, 256, "a name's length");
        pictures.push_back(font.render(name, indent + std::max(font.widthOf(name), 1), indent));
        starts.push_back(starts.back() + pictures.back().cols);
        detail::requireWithin(call, 1.0 * starts.back() * height, 0, 1 << 30,
                              "the pixels in all the names");
    }
    Mat row;
    hconcat(pictures, row);
    pictures_ = detail::uploadImage(call, row);
    starts_ = detail::uploadImage(call, Mat(starts).reshape(1, 1));
    call.finish();
}

struct detail::LabelAtlas {
    static Captions captionsOf(const Labels& labels, const Palette& palette)
    {
        return {palette,
                viewOf(labels.pictures_),
                labels.starts_.ptr<int>(),
                labels.starts_.cols - 1,
                labels.glyphWidth_,
                labels.showScores_};
    }
};

void drawLabels(const Frames& frames, const DeviceDetections& detections, const Labels& labels,
                const DrawParams& param, cuda::Stream& stream)
{
    const detail::Call call("warpcv::drawLabels", detail::handleOf(stream));
    detail::ScenePlan scene(call, frames, detections, param.onlyClasses);
    scene.draw(detail::LabelAtlas::captionsOf(labels, scene.paletteOf(param, param.opacity)));
}

} // namespace cv::warpcv
