// SPDX-License-Identifier: Apache-2.0
// Farneback's iteration, in one launch. The flow between iterations is never stored: only the
// equations that it leads to are.
#include "optflow/farneback/fives.cuh"
#include "runtime/device_facts.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Pixels near an edge have less reliable polynomials.
__device__ float trustAt(int index, int length)
{
    const auto ofDistance = [](int distance) {
        return distance < 2 ? 0.14F : (distance < 5 ? 0.4472F : 1.F);
    };
    return ofDistance(index) * ofDistance(length - 1 - index);
}

/// The normal equations of one pixel's motion: yy, xy, xx, and the right sides for y and x.
__device__ __forceinline__ Five equationsAt(const EquationInputs& job, int x, int y,
                                            const Motion& motion)
{
    const FloatPlanes& second = job.polynomials[1];
    const Between across(static_cast<float>(x) + motion[0]);
    const Between down(static_cast<float>(y) + motion[1]);
    const bool isInside =
        within(across.whole, second.cols - 1) && within(down.whole, second.rows - 1);
    const Five own = fiveAt(job.polynomials[0], second.indexOf(x, y));
    Five moved{};
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        // With no branch, the loads of several pixels can be in flight together.
        const unsigned index =
            isInside ? second.indexOf(across.whole + i % 2, down.whole + i / 2) : 0;
        moved.add(fiveAt(second, index), (i % 2 == 0 ? 1 - across.fraction : across.fraction) *
                                             (i < 2 ? 1 - down.fraction : down.fraction));
    }
    const float trust = trustAt(x, second.cols) * trustAt(y, second.rows);
    const auto mean = [&](int i) {
        return (isInside ? 0.5F * (own[i] + moved[i]) : own[i]) * trust;
    };
    const auto change = [&](int i) { return 0.5F * (own[i] - (isInside ? moved[i] : 0)) * trust; };
    const float yy = mean(2);
    const float xx = mean(3);
    const float xy = 0.5F * mean(4);
    const float ofY = change(0) + yy * motion[1] + xy * motion[0];
    const float ofX = change(1) + xy * motion[1] + xx * motion[0];
    return {{{yy * yy + xy * xy, (yy + xx) * xy, xx * xx + xy * xy, yy * ofY + xy * ofX}},
            xy * ofY + xx * ofX};
}

__device__ __forceinline__ Motion solved(const Five& sums)
{
    constexpr float kRegulariser = 1e-3F;
    const float inverse = quickReciprocal(sums[0] * sums[2] - sums[1] * sums[1] + kRegulariser);
    return {(sums[0] * sums[4] - sums[1] * sums[3]) * inverse,
            (sums[2] * sums[3] - sums[1] * sums[4]) * inverse};
}

struct FirstEquations : FirstEquationsJob {
    float stepX, stepY;

    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        Motion motion{};
#pragma unroll
        for (int k = 0; k < 2 && guess.data != nullptr; ++k)
            motion[k] =
                guessScale * linearSample(guess.cols, guess.rows, static_cast<float>(x) * stepX,
                                          static_cast<float>(y) * stepY, [&](int column, int row) {
                                              return guessAt(guess, column, row)[k];
                                          });
        setFive(equations, equations.indexOf(x, y), equationsAt(*this, x, y, motion));
    }
};

constexpr int kRefinementThreads = 256;

/// A thread averages a column for so many rows, and the block then averages across. The sums have
/// no running subtraction, whose rounding would swamp the flat parts of an image.
template <int Rows>
__global__ void __launch_bounds__(kRefinementThreads, Rows > 2 ? 3 : 2)
    refinementKernel(const __grid_constant__ RefinementJob job)
{
    __shared__ FirstFour fours[Rows][kRefinementThreads];
    __shared__ float lasts[Rows][kRefinementThreads];
    const FloatPlanes& previous = job.previous;
    const float* weights = job.weights + RefinementJob::kMargin;
    const int width = kRefinementThreads - 2 * job.radius;
    const unsigned across = (previous.cols + width - 1) / width;
    const unsigned tile = inTurn(blockIdx.x, gridDim.x, job.goesBackwards);
    const int x = static_cast<int>(tile % across) * width + threadX();
    const int top = static_cast<int>(tile / across) * Rows;
    const int column = Replicate()(x - job.radius, previous.cols);
    waitForPreviousKernel();
    Five sums[Rows] = {};
    const int rowsRead = x - 2 * job.radius < previous.cols ? 2 * job.radius + Rows : 0;
#pragma unroll 5
    for (int i = 0; i < rowsRead; ++i) {
        const Five value = fiveAt(
            previous, previous.indexOf(column, Replicate()(top + i - job.radius, previous.rows)));
#pragma unroll
        for (int row = 0; row < Rows; ++row)
            sums[row].add(value, weights[i - row]);
    }
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
        fours[row][threadX()] = sums[row].four;
        lasts[row][threadX()] = sums[row].last;
        sums[row] = {};
    }
    __syncthreads();
    if (threadX() >= width || x >= previous.cols)
        return;
#pragma unroll 1
    for (int i = 0; i <= 2 * job.radius; ++i) {
#pragma unroll
        for (int row = 0; row < Rows; ++row)
            sums[row].add({fours[row][threadX() + i], lasts[row][threadX() + i]}, weights[i]);
    }
    Motion motions[Rows];
#pragma unroll
    for (int row = 0; row < Rows; ++row)
        motions[row] = solved(sums[row]);
#pragma unroll
    for (int row = 0; row < Rows; row += 2) {
        const int ys[] = {min(top + row, previous.rows - 1), min(top + row + 1, previous.rows - 1)};
        Five next[2] = {};
#pragma unroll
        for (int i = 0; i < 2 && job.flow.data == nullptr; ++i)
            next[i] = equationsAt(job, x, ys[i], motions[row + i]);
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            if (top + row + i >= previous.rows)
                return;
            if (job.flow.data != nullptr)
                setMotion(job.flow, x, ys[i], motions[row + i]);
            else
                setFive(job.equations, previous.indexOf(x, ys[i]), next[i]);
        }
    }
}

template <int Rows>
cudaError_t launchRefinementOf(const RefinementJob& job, cudaStream_t stream)
{
    const unsigned tiles =
        tileCount(divideUp(job.previous.cols, kRefinementThreads - 2 * job.radius),
                  divideUp(job.previous.rows, Rows));
    return launch<refinementKernel<Rows>>({dim3(tiles), dim3(kRefinementThreads), 0}, stream, job);
}

} // namespace

cudaError_t launchFirstEquations(const FirstEquationsJob& job, cudaStream_t stream)
{
    const FloatPlanes& level = job.equations;
    return launchForPixels(FirstEquations{job,
                                          static_cast<float>(1.0 * job.guess.cols / level.cols),
                                          static_cast<float>(1.0 * job.guess.rows / level.rows)},
                           level.cols, level.rows, 1, stream);
}

cudaError_t launchRefinement(const RefinementJob& job, cudaStream_t stream)
{
    return deviceFacts().waves(job.previous.area()) < 1
               ? launchRefinementOf<2>(job, stream)
               : launchRefinementOf<RefinementJob::kMargin>(job, stream);
}

} // namespace cv::warpcv::detail
