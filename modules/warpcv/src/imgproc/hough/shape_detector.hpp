// SPDX-License-Identifier: Apache-2.0
// What the two generalised Hough detectors share.
#pragma once

#include "arguments/settings.hpp"
#include "imgproc/hough/shape_launch.hpp"
#include "imgproc/hough/voters.hpp"

namespace cv::warpcv::detail {

struct ShapeSettings {
    int maxBufferSize;
    int cannyLowThresh = 50;
    int cannyHighThresh = 100;
    double minDist = 1;
    double dp = 1;
    int levels = 360;
};

/// One occurrence of the template in the image.
struct ShapeMatch {
    Vec4f pose;  ///< x, y, scale and angle.
    Vec3i votes; ///< The votes for the position, the scale and the angle.
};

/// Holds the memory of a LevelTable. The template's table outlives the call that makes it.
struct OwnedLevelTable {
    cuda::GpuMat ranges, items;

    LevelTable view() const { return {ranges.data, items.data, ranges.cols - 1}; }
};

/// Returns the sorted keys of the edges' OrientedPoints.
Ranking orientedPoints(const Call& call, const Edges& edges);

/// The code that both detectors share. They differ in tabulate() and search().
class ShapeSearch {
public:
    /// A CV_8UC1 image. If derivatives are given, it is an edge map.
    struct Picture {
        InputArray image;
        const _InputArray* dx = nullptr;
        const _InputArray* dy = nullptr;
    };

    virtual ~ShapeSearch() = default;

protected:
    void learnFrom(const Picture& picture, Point centre);
    void searchIn(const Picture& picture, OutputArray positions, OutputArray votes) const;

    /// Returns a zeroed accumulator for the positions in an image of this size.
    Votes positionVotes(const Call& call, Size image) const;

    /// Adds a match for each peak above `threshold`: a copy of `model`, with the peak's position
    /// and votes.
    void addMatches(const Call& call, const Votes& votes, int threshold, ShapeMatch model,
                    std::vector<ShapeMatch>& matches) const;

    const OwnedLevelTable& table() const { return table_; }
    Size templateSize() const { return templateSize_; }
    Point templateCentre() const { return templateCentre_; }

private:
    virtual const ShapeSettings& settings() const = 0;
    virtual OwnedLevelTable tabulate(const Call& call, const Edges& templ, Point centre) const = 0;
    virtual std::vector<ShapeMatch> search(const Call& call, const Edges& image) const = 0;

    void withEdges(Call& call, const Picture& picture,
                   const std::function<void(const Edges&)>& use) const;

    OwnedLevelTable table_;
    Size templateSize_;
    Point templateCentre_;
};

/// Settings must derive from ShapeSettings.
template <class Interface, class Settings>
class ShapeDetector : public Interface, protected ShapeSearch {
protected:
    Settings settings_;

public:
    void setTemplate(InputArray templ, Point templCenter) override
    {
        learnFrom({templ}, templCenter);
    }

    void setTemplate(InputArray edges, InputArray dx, InputArray dy, Point templCenter) override
    {
        learnFrom({edges, &dx, &dy}, templCenter);
    }

    void detect(InputArray image, OutputArray positions, OutputArray votes) override
    {
        searchIn({image}, positions, votes);
    }

    void detect(InputArray edges, InputArray dx, InputArray dy, OutputArray positions,
                OutputArray votes) override
    {
        searchIn({edges, &dx, &dy}, positions, votes);
    }

    WARPCV_SETTING(CannyLowThresh, cannyLowThresh)
    WARPCV_SETTING(CannyHighThresh, cannyHighThresh)
    WARPCV_SETTING(MinDist, minDist)
    WARPCV_SETTING(Dp, dp)
    WARPCV_SETTING(MaxBufferSize, maxBufferSize)
    WARPCV_SETTING(Levels, levels)

private:
    const ShapeSettings& settings() const override { return settings_; }
};

} // namespace cv::warpcv::detail
