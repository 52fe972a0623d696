// SPDX-License-Identifier: Apache-2.0
// The sums over one image's windows: their energies before the matching, and their texture after.
#include "stereo/blocks/blocks_args.hpp"
#include "stereo/blocks/window_sums.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Layer 0 is the right image, which is always needed.
struct Energy : BlocksJob {
    struct Squares {
        ClampedColumn pixels;

        __device__ int operator()(int y) const
        {
            const int centred = pixels(y) - 128;
            return centred * centred;
        }
    };

    __device__ Squares column(int x, int /*top*/, int layer) const
    {
        return {{images[1 - layer], x, cols, rows}};
    }

    __device__ void finish(int x, int y, int layer, int sum) const
    {
        storeAt(energies[1 - layer].row(y), x, sum);
        storeAt((layer == 0 ? winners : rivals).row(y), x, BlockMatch::none());
    }
};

/// Four times the horizontal Sobel response, between the pixels as in cv::cuda: at (x - 0.5, y -
/// 0.5).
class Slopes {
public:
    __device__ Slopes(const BlocksJob& job, int x, int top)
        : first_(min(max(x - 2, 0), job.cols - kTaps)),
          columns_(job.images[0], first_, job.cols, job.rows)
    {
        // The four columns that are read are always inside the image. The weight of a tap that is
        // outside goes to the edge column, which replicates the border.
#pragma unroll
        for (int i = 0; i < kTaps; ++i) {
            const int tap = Replicate()(x - 2 + i, job.cols) - first_;
#pragma unroll
            for (int j = 0; j < kTaps; ++j)
                weights_[j] += j != tap ? 0 : (i < 2 ? -1 : 1);
        }
        earlier_ = {across(top - 2), across(top - 1), across(top)};
    }

    __device__ int operator()(int y)
    {
        const int next = across(y + 1);
        const int slope = earlier_[0] + 3 * (earlier_[1] + earlier_[2]) + next;
        earlier_ = {earlier_[1], earlier_[2], next};
        return abs(slope);
    }

private:
    static constexpr int kTaps = 4;

    __device__ int across(int y) const
    {
        int sum = 0;
#pragma unroll
        for (int i = 0; i < kTaps; ++i)
            sum += weights_[i] * columns_(y, i);
        return sum;
    }

    int first_;
    ClampedColumn columns_;
    Array<int, kTaps> weights_{};
    Array<int, 3> earlier_{};
};

template <bool HasRivals>
struct Verdict : BlockVerdictJob {
    int leastTexture;

    __device__ Slopes column(int x, int top, int /*layer*/) const { return {blocks, x, top}; }

    __device__ void finish(int x, int y, int /*layer*/, int texture) const
    {
        const auto winner = loadAt<BlockMatch>(blocks.winners.row(y), x);
        const bool isValid =
            winner.exists() && texture >= leastTexture && !(HasRivals && hasRival(x, y, winner));
        storeAt(disparity.row(y), x, static_cast<uint8_t>(isValid ? winner.disparity() : 0));
    }

    __device__ bool hasRival(int x, int y, const BlockMatch& winner) const
    {
        const int energy = loadAt<int>(blocks.energies[0].row(y), x);
        const auto rival = loadAt<BlockMatch>(blocks.rivals.row(y), x);
        return static_cast<float>(rival.cost() + energy) <=
               rivalMargin * static_cast<float>(winner.cost() + energy);
    }
};

} // namespace

cudaError_t launchEnergies(const BlocksJob& job, cudaStream_t stream)
{
    return launchWindowSums(Energy{job}, job.cols, job.rows, job.radius,
                            job.rivals.data == nullptr ? 1 : 2, stream);
}

cudaError_t launchBlockVerdicts(const BlockVerdictJob& job, cudaStream_t stream)
{
    // No mean slope reaches this.
    constexpr int kSteepest = 1024;
    const BlocksJob& blocks = job.blocks;
    const int side = 2 * blocks.radius + 1;
    const int leastTexture = 4 * side * side * std::clamp(job.textureThreshold, 0, kSteepest);
    const auto run = [&](const auto& verdict) {
        return launchWindowSums(verdict, blocks.cols, blocks.rows, blocks.radius, 1, stream);
    };
    return blocks.rivals.data == nullptr ? run(Verdict<false>{job, leastTexture})
                                         : run(Verdict<true>{job, leastTexture});
}

} // namespace cv::warpcv::detail
