// SPDX-License-Identifier: Apache-2.0
// Finds the FAST corners of each tile. A cheap test of four pixels at once rejects most of them.
// The rest are gathered in a queue, so that whole warps compute their scores.
#include "device/collective/block_sums.cuh"
#include "device/collective/list.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "features/keypoints/corners_args.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kCornerThreads = kCornerStrengths;
constexpr int kRadius = 3;

/// The tile is staged with the circles of its neighbours, in whole words.
constexpr int kHalo = 4;
constexpr int kPitch = kCornerTileWidth + 2 * kHalo;
constexpr int kWordsAcross = kPitch / 4;
constexpr int kStagedWords = kWordsAcross * (kCornerTileHeight + 2 * kHalo);
constexpr int kScoredRows = kCornerTileHeight + 2;
constexpr int kMaskWords = kCornerTileWidth * kCornerTileHeight / 32;

struct CornerMemory {
    uint32_t pixels[kStagedWords];
    uint32_t strengths[kStagedWords];
    uint16_t queue[kPitch * kScoredRows];
    uint32_t kept[kMaskWords];
    int histogram[kCornerStrengths];
    int sumsOfWarps[kCornerThreads / kWarpLanes];
    int queued;
};

/// The most by which nine neighbouring pixels of the circle are all brighter, or all darker, than
/// the centre. The two cases share a word, each with a bias of 256.
__device__ int strengthAt(const uint8_t* centre)
{
    constexpr int kAcross[] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    const uint32_t bias = 0x01000100U + *centre * 0xFFFFU;
    uint32_t runs[16];
#pragma unroll
    for (int i = 0; i < 16; ++i)
        runs[i] = bias - centre[kAcross[(i + 4) % 16] * kPitch + kAcross[i]] * 0xFFFFU;
    uint32_t threes[16];
#pragma unroll
    for (int i = 0; i < 16; ++i)
        threes[i] = __vminu2(__vminu2(runs[i], runs[(i + 1) % 16]), runs[(i + 2) % 16]);
    uint32_t best = 0x01000100U;
#pragma unroll
    for (int i = 0; i < 16; ++i)
        best = __vmaxu2(best,
                        __vminu2(__vminu2(threes[i], threes[(i + 3) % 16]), threes[(i + 6) % 16]));
    return static_cast<int>(max(best & 0xFFFF, best >> 16)) - 256;
}

class CornerTile {
public:
    __device__ CornerTile(const CornerSearch& search, int level, CornerMemory& memory)
        : search_(search), level_(search.levels[level]), memory_(memory),
          histogram_(search.histograms + level * kCornerStrengths * sizeof(int))
    {
        const int tile = static_cast<int>(blockIdx.x) - level_.firstTile;
        left_ = tile % level_.tilesAcross * kCornerTileWidth - kHalo;
        top_ = tile / level_.tilesAcross * kCornerTileHeight - kHalo;
    }

    __device__ void stage() const
    {
        const Image& image = level_.image;
        const bool isAligned = image.alignment() % 4 == 0;
#pragma unroll
        for (int first = 0; first < kStagedWords; first += kCornerThreads) {
            const int i = min(first + threadX(), kStagedWords - 1);
            const uint8_t* row = image.row(Replicate()(top_ + i / kWordsAcross, image.rows));
            const int x = left_ + i % kWordsAcross * 4;
            uint32_t word = 0;
            if (isAligned && x >= 0 && x + 4 <= image.cols) {
                word = load<uint32_t>(row + x);
            } else {
#pragma unroll
                for (int k = 0; k < 4; ++k)
                    word |= uint32_t{load<uint8_t>(row + Replicate()(x + k, image.cols))} << 8 * k;
            }
            if (first + threadX() < kStagedWords) {
                memory_.pixels[i] = word;
                memory_.strengths[i] = 0;
            }
        }
        memory_.histogram[threadX()] = 0;
        if (threadX() < kMaskWords)
            memory_.kept[threadX()] = 0;
        if (threadX() == 0)
            memory_.queued = 0;
    }

    /// Any nine neighbouring pixels of the circle include one of each opposite pair.
    __device__ void queueCandidates() const
    {
        const uint32_t threshold = search_.threshold * 0x01010101U;
        constexpr int kFirst = (kHalo - 1) * kWordsAcross;
        uint32_t candidates = 0;
#pragma unroll
        for (int round = 0; round * kCornerThreads < kScoredRows * kWordsAcross; ++round) {
            const int i = round * kCornerThreads + threadX();
            if (i >= kScoredRows * kWordsAcross)
                break;
            const auto differences = [&](int dx, int dy) {
                const int word = kFirst + i + dy * kWordsAcross;
                const uint32_t* at = memory_.pixels + word - (dx < 0 ? 1 : 0);
                const uint32_t seen =
                    dx == 0 ? at[0] : __funnelshift_r(at[0], at[1], (dx + 4) % 4 * 8);
                return __vcmpgtu4(__vabsdiffu4(seen, memory_.pixels[kFirst + i]), threshold);
            };
            const auto pair = [&](int dx, int dy) {
                return differences(dx, dy) | differences(-dx, -dy);
            };
            const uint32_t passed = pair(0, kRadius) & pair(kRadius, 0) & pair(2, 2) & pair(2, -2);
            const int column = i % kWordsAcross;
            const uint32_t needed =
                column == 0 ? 0x01000000U : (column == kWordsAcross - 1 ? 1U : 0x01010101U);
            candidates |= (passed & needed) << round;
        }
        if (candidates == 0)
            return;
        int place = atomicAdd(&memory_.queued, __popc(candidates));
        forEachBit(candidates, [&](int bit) {
            memory_.queue[place++] = static_cast<uint16_t>(
                (kFirst + bit % 8 * kCornerThreads + threadX()) * 4 + bit / 8);
        });
    }

    __device__ void score() const
    {
        for (int i = threadX(); i < memory_.queued; i += kCornerThreads) {
            const int at = memory_.queue[i];
            const int x = left_ + at % kPitch;
            const int y = top_ + at / kPitch;
            if (min(x, y) < level_.margin || x >= level_.image.cols - level_.margin ||
                y >= level_.image.rows - level_.margin)
                continue;
            const int strength = strengthAt(reinterpret_cast<const uint8_t*>(memory_.pixels) + at);
            if (strength > search_.threshold &&
                (level_.mask.data == nullptr || load<uint8_t>(level_.mask.row(y) + x) != 0))
                strengths()[at] = static_cast<uint8_t>(strength);
        }
    }

    __device__ void suppress() const
    {
        for (int i = threadX(); i < memory_.queued; i += kCornerThreads) {
            const int at = memory_.queue[i];
            const int x = at % kPitch - kHalo;
            const int y = at / kPitch - kHalo;
            const int strength = strengths()[at];
            if (strength == 0 || !within(x, kCornerTileWidth) || !within(y, kCornerTileHeight))
                continue;
            // A pixel that is no corner counts as a score of 0.
            int rival = 1;
#pragma unroll
            for (int k = 0; k < 9; ++k)
                rival = max(rival,
                            k == 4 ? 0 : int{strengths()[at + (k / 3 - 1) * kPitch + k % 3 - 1]});
            if (search_.suppresses && strength <= rival)
                continue;
            atomicAdd(&memory_.kept[(y * kCornerTileWidth + x) / 32], 1U << x % 32);
            atomicAdd(&memory_.histogram[strength], 1);
        }
    }

    __device__ void write() const
    {
        // One scan serves both the tallies and the places in the list.
        const int strength = kCornerStrengths - 1 - threadX();
        const int ofStrength = memory_.histogram[strength];
        const uint32_t kept = threadX() < kMaskWords ? memory_.kept[threadX()] : 0;
        const int sums = sumInBlock(ofStrength | __popc(kept) << 16, memory_.sumsOfWarps).upToOwn;
        storeAt(search_.tallies, size_t{blockIdx.x} * kCornerStrengths + strength,
                static_cast<uint16_t>(sums));
        if (ofStrength != 0)
            addVotes(histogram_, strength, ofStrength);
        size_t place = size_t{blockIdx.x} * search_.cornersPerTile() + (sums >> 16) - __popc(kept);
        forEachBit(kept, [&](int bit) {
            const int inTile = threadX() * 32 + bit;
            const int at =
                (inTile / kCornerTileWidth + kHalo) * kPitch + inTile % kCornerTileWidth + kHalo;
            storeAt<uint32_t>(search_.corners, place++, strengths()[at] << 16 | inTile);
        });
    }

private:
    __device__ uint8_t* strengths() const
    {
        return reinterpret_cast<uint8_t*>(memory_.strengths);
    }

    const CornerSearch& search_;
    const CornerLevel& level_;
    CornerMemory& memory_;
    uint8_t* histogram_;
    int left_, top_; ///< Of the staged pixels.
};

__global__ void __launch_bounds__(kCornerThreads)
    cornerTilesKernel(const __grid_constant__ CornerSearch search)
{
    __shared__ CornerMemory memory;
    int level = 0;
    while (static_cast<int>(blockIdx.x) >=
           search.levels[level].firstTile + search.levels[level].tiles)
        ++level;
    const CornerTile tile(search, level, memory);
    waitForPreviousKernel();
    tile.stage();
    __syncthreads();
    tile.queueCandidates();
    __syncthreads();
    tile.score();
    __syncthreads();
    tile.suppress();
    __syncthreads();
    tile.write();
}

} // namespace

cudaError_t launchCornerTiles(const CornerSearch& search, cudaStream_t stream)
{
    return launch<cornerTilesKernel>({dim3(search.tiles), dim3(kCornerThreads), 0}, stream, search);
}

} // namespace cv::warpcv::detail
