// SPDX-License-Identifier: Apache-2.0
#include "imgproc/hough/shape_detector.hpp"

#include "arguments/element_images.hpp"
#include "arguments/transfer_images.hpp"
#include "imgproc/edges/edges.hpp"
#include "ranking/spacing.hpp"

namespace cv::warpcv::detail {

Ranking orientedPoints(const Call& call, const Edges& edges)
{
    return {call, static_cast<size_t>(edges.size().area() / 8), Ranking::kAll,
            [&](const device::List& found) {
                return launchOrientPoints(*edges, found, call.stream());
            }};
}

void ShapeSearch::learnFrom(const Picture& picture, Point centre)
{
    Call call("warpcv::GeneralizedHough::setTemplate", nullptr);
    withEdges(call, picture, [&](const Edges& edges) {
        if (centre == Point(-1, -1))
            centre = edges.size() / 2;
        const OwnedLevelTable table = tabulate(call, edges, centre);
        call.finish();
        table_ = table;
        templateSize_ = edges.size();
        templateCentre_ = centre;
    });
}

void ShapeSearch::searchIn(const Picture& picture, OutputArray positions, OutputArray votes) const
{
    Call call("warpcv::GeneralizedHough::detect", nullptr);
    if (table_.view().levels != settings().levels || table_.ranges.empty())
        call.fail(Error::StsError, "setTemplate must be called first, and again after setLevels");
    checkCellSide(call, settings().dp);
    requireFinite(call, settings().minDist, "minDist");
    withEdges(call, picture, [&](const Edges& edges) {
        std::vector<ShapeMatch> matches = search(call, edges);
        std::stable_sort(
            matches.begin(), matches.end(),
            [](const ShapeMatch& a, const ShapeMatch& b) { return a.votes[0] > b.votes[0]; });
        matches.resize(std::min<size_t>(matches.size(), settings().maxBufferSize));
        Spacing spacing(settings().minDist, edges.size(), static_cast<int>(matches.size()));
        std::vector<Vec4f> poses;
        std::vector<Vec3i> tallies;
        for (const ShapeMatch& each : matches) {
            if (settings().minDist <= 1 || spacing.admit({each.pose[0], each.pose[1]})) {
                poses.push_back(each.pose);
                tallies.push_back(each.votes);
            }
        }
        deliverPair(call, rowOf(poses), positions, rowOf(tallies), votes);
    });
}

Votes ShapeSearch::positionVotes(const Call& call, Size image) const
{
    const double cellsPerPixel = 1 / settings().dp;
    return {call,
            {std::ceil(image.width * cellsPerPixel), std::ceil(image.height * cellsPerPixel)},
            "dp"};
}

void ShapeSearch::addMatches(const Call& call, const Votes& votes, int threshold, ShapeMatch model,
                             std::vector<ShapeMatch>& matches) const
{
    Ranking ranking(call, votes.peaks(PeakRule::Cross, threshold), settings().maxBufferSize);
    for (int i = 0; i < ranking.size(); ++i) {
        const Peak peak(ranking[i], votes.cells()->cols);
        const Point2f position = Point2f(Point(peak.x, peak.y)) * static_cast<float>(settings().dp);
        model.pose[0] = position.x;
        model.pose[1] = position.y;
        model.votes[0] = peak.votes;
        matches.push_back(model);
    }
}

void ShapeSearch::withEdges(Call& call, const Picture& picture,
                            const std::function<void(const Edges&)>& use) const
{
    requireWithin(call, settings().levels, 1, kMaxLevels, "levels");
    requirePositive(call, settings().maxBufferSize, "maxBufferSize");
    if (picture.dx == nullptr) {
        requireWithin(call, settings().cannyLowThresh, 1, settings().cannyHighThresh,
                      "cannyLowThresh");
        const Source image = houghSource(call, picture.image, "the image");
        return use({call, *image, static_cast<double>(settings().cannyLowThresh),
                    static_cast<double>(settings().cannyHighThresh)});
    }
    const Source edges = houghSource(call, picture.image, "edges");
    const Source dx(call, *picture.dx, "dx");
    const Source dy(call, *picture.dy, "dy");
    checkDerivatives(dx, dy);
    dx.requireSizeOf(edges);
    use({call, *edges, *dx, *dy});
}

} // namespace cv::warpcv::detail
