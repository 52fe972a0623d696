// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arguments/images.hpp"
#include "features/matcher/matcher_args.hpp"

#include <deque>
#include <vector>

namespace cv::warpcv::detail {

/// The checked inputs of one matching call, and the ways to compare them.
class MatchPlan {
public:
    MatchPlan(Call& call, int norm, InputArray queries);

    /// Either array may be empty.
    void addTrain(InputArray descriptors, InputArray mask);

    /// Each may be noArray(). There must be one train matrix.
    void limitBy(InputArray queryCount, InputArray trainCount);

    /// Whether there are no queries, or nothing to match them with.
    bool isEmpty() const { return job_.queries.count == 0 || trains_.empty(); }
    int queries() const { return job_.queries.count; }

    void requireApartFrom(const cuda::GpuMat& output) const;

    /// Fills the arrays of `table`, whose other fields it sets itself.
    void queueNearest(const MatchTable& table, bool crossChecks);

    /// Waits for the stream. The result is sorted by query, and then nearest first.
    std::vector<DMatch> within(float radius);

private:
    const cuda::GpuMat& keep(InputArray array, const char* name);
    void assignLabels();
    void queueDistances(DistanceJob job, const std::vector<TrainSet>& trains) const;
    void queueByKeys(bool crossChecks);
    void queueByMatrix();

    Call& call_;
    std::deque<Source> sources_;
    DistanceJob job_{};
    std::vector<TrainSet> trains_; ///< Only those that have rows.
    std::vector<int> imageIndices_;
    int images_ = 0;
    int columns_ = 0;
};

} // namespace cv::warpcv::detail
