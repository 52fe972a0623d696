// SPDX-License-Identifier: Apache-2.0
// Ballard's generalised Hough transform. Each edge pixel votes for the centres implied by the
// template's edge pixels that have the same gradient direction.
#include "arguments/element_images.hpp"
#include "arguments/transfer_images.hpp"
#include "imgproc/hough/shape_detector.hpp"
#include "opencv2/warpcv/hough.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

struct BallardSettings : ShapeSettings {
    BallardSettings() : ShapeSettings{10000} {}

    int votesThreshold = 100;
};

class Ballard : public ShapeDetector<GeneralizedHoughBallard, BallardSettings> {
public:
    WARPCV_SETTING(VotesThreshold, votesThreshold)

private:
    OwnedLevelTable tabulate(const Call& call, const Edges& templ, Point centre) const override
    {
        const float levelsPerRadian =
            LevelTable{nullptr, nullptr, settings_.levels}.levelsPerRadian();
        std::vector<std::vector<Point2f>> levels(settings_.levels + 1);
        Ranking points = orientedPoints(call, templ);
        for (int i = 0; i < points.size(); ++i) {
            const auto [point, angle] = OrientedPoint::of(points[i]);
            std::vector<Point2f>& level = levels[cvRound(angle * levelsPerRadian)];
            if (static_cast<int>(level.size()) < settings_.maxBufferSize)
                level.push_back(Point2f(Point(point.x(), point.y())) - Point2f(centre));
        }
        std::vector<Vec2i> ranges;
        std::vector<Point2f> offsets;
        for (const std::vector<Point2f>& level : levels) {
            ranges.emplace_back(offsets.size(), level.size());
            offsets.insert(offsets.end(), level.begin(), level.end());
        }
        const auto uploaded = [&](const Mat& row) {
            GpuMat copy(row.size(), row.type());
            if (!row.empty())
                queueUpload(call, row, copy);
            return copy;
        };
        return {uploaded(rowOf(ranges)), uploaded(rowOf(offsets))};
    }

    std::vector<ShapeMatch> search(const Call& call, const Edges& image) const override
    {
        requirePositive(call, settings_.votesThreshold, "votesThreshold");
        const Votes votes = positionVotes(call, image.size());
        call.check(launchBallardVotes(
            {*image, table().view(), *votes, 1 / static_cast<float>(settings_.dp)}, call.stream()));
        std::vector<ShapeMatch> matches;
        addMatches(call, votes, settings_.votesThreshold, {{0, 0, 1, 0}, {}}, matches);
        return matches;
    }
};

} // namespace

Ptr<GeneralizedHoughBallard> createGeneralizedHoughBallard()
{
    return makePtr<Ballard>();
}

} // namespace cv::warpcv
