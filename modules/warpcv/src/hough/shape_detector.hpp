// SPDX-License-Identifier: Apache-2.0
// What the two generalised Hough detectors share.
#pragma once

#include "hough/shape_kernels.hpp"
#include "hough/voters.hpp"
#include "runtime/settings.hpp"

namespace cv::warpcv::detail {

struct ShapeSettings {
    int maxBufferSize;
    int cannyLowThresh = 50;
    int cannyHighThresh = 100;
    double minDist = 1;
    double dp = 1;
    int levels = 360;
};

/// A place where the template was found.
struct Sighting {
    Vec4f pose;  ///< x, y, scale and angle.
    Vec3i votes; ///< For the place, the scale and the angle.
};

/// The memory of a LevelTable that outlives a call.
struct KeptTable {
    cuda::GpuMat ranges, items;

    LevelTable view() const { return {ranges.data, items.data, ranges.cols - 1}; }
};

/// The sorted keys of OrientedPoints.
Ranking orientedPoints(const Call& call, const Edges& edges);

/// The steps of both detectors, around the two that tell them apart.
class ShapeSearch {
public:
    /// A CV_8UC1 image, or with derivatives, its edges.
    struct Picture {
        InputArray image;
        const _InputArray* dx = nullptr;
        const _InputArray* dy = nullptr;
    };

    virtual ~ShapeSearch() = default;

protected:
    void learnFrom(const Picture& picture, Point centre);
    void searchIn(const Picture& picture, OutputArray positions, OutputArray votes) const;

    /// Empty cells for the places in that image.
    Votes placeVotes(const Call& call, Size image) const;

    /// Adds the peaks above `threshold`, each like `model` but for its place and those votes.
    void addSightings(const Call& call, const Votes& votes, int threshold, Sighting model,
                      std::vector<Sighting>& sightings) const;

    const KeptTable& table() const { return table_; }
    Size templateSize() const { return templateSize_; }
    Point templateCentre() const { return templateCentre_; }

private:
    virtual const ShapeSettings& settings() const = 0;
    virtual KeptTable tabulate(const Call& call, const Edges& templ, Point centre) const = 0;
    virtual std::vector<Sighting> search(const Call& call, const Edges& image) const = 0;

    void withEdges(Call& call, const Picture& picture,
                   const std::function<void(const Edges&)>& use) const;

    KeptTable table_;
    Size templateSize_;
    Point templateCentre_;
};

/// Settings derives from ShapeSettings.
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
