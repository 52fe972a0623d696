// SPDX-License-Identifier: Apache-2.0
// Loads and stores a run of elements, converting to and from the type that a kernel computes in.
// With AnyElement, each operation switches on the depth once for the whole run.
#pragma once

#include "device/access/selection.cuh"
#include "device/core/depths.cuh"

namespace cv::warpcv::device {

template <class T, int Length>
class InputRun {
    static constexpr int kBytes = Length * sizeof(T);

public:
    InputRun() = default;

    /// Starts to load the run at element `x` of a row of `count`. Elements outside the row are 0.
    __device__ __forceinline__ InputRun(const Elements& image, int x, unsigned y, int count)
        : depth_(image.depth)
    {
        visitUnit<T>(depth_, [&](auto unit) {
            run_.template load<decltype(unit), Length>(image.row(y), x, count);
        });
    }

    /// Loads a whole and aligned run if Vectorised, and otherwise each element by itself.
    template <class Vectorised>
    __device__ __forceinline__ InputRun(const Elements& image, int x, unsigned y, int count,
                                        Vectorised /*how*/)
        : depth_(image.depth)
    {
        visitUnit<T>(depth_, [&](auto unit) {
            using Unit = decltype(unit);
            if constexpr (Vectorised::value)
                run_.template loadWhole<Unit, Length>(image.row(y), x);
            else
                run_.template loadEach<Unit, Length>(image.row(y), x, count);
        });
    }

    template <class Number>
    __device__ __forceinline__ auto as() const
    {
        const Words<kBytes> words = run_.words();
        if constexpr (std::is_same_v<Number, FourBytes>) {
            return words;
        } else {
            Array<Number, Length> numbers;
            visitElement<T>(depth_, [&](auto element) {
#pragma unroll
                for (int i = 0; i < Length; ++i)
                    numbers[i] = numberAt<Number, decltype(element)>(words, i);
            });
            return numbers;
        }
    }

private:
    LoadedRun<kBytes> run_;
    int depth_ = 0;
};

template <class T, int Length>
class OutputRun {
    static constexpr int kBytes = Length * sizeof(T);

public:
    template <class Number, int Count>
    __device__ __forceinline__ OutputRun(const Elements& image, const Array<Number, Count>& numbers)
        : image_(image)
    {
        if constexpr (std::is_same_v<Number, FourBytes>) {
            words_ = numbers;
        } else {
            visitElement<T>(image.depth, [&](auto element) {
                packElements<decltype(element)>(numbers, words_);
            });
        }
    }

    /// Stores the run at element `x` of a row of `count`, skipping elements outside the row.
    __device__ __forceinline__ void write(int x, unsigned y, int count) const
    {
        visitUnit<T>(image_.depth, [&](auto unit) {
            storeWithinRow<decltype(unit), Length>(image_.row(y), x, count, words_);
        });
    }

    /// Stores a whole and aligned run if Vectorised, and otherwise each element by itself.
    template <class Vectorised>
    __device__ __forceinline__ void write(int x, unsigned y, int count, Vectorised /*how*/) const
    {
        visitUnit<T>(image_.depth, [&](auto unit) {
            using Unit = decltype(unit);
            if constexpr (Vectorised::value)
                storeAligned(image_.row(y) + x * sizeof unit,
                             sameBits<Words<Length * sizeof unit>>(words_));
            else
                storeEach<Unit, Length>(image_.row(y), x, count, words_);
        });
    }

    /// Sets the unselected elements to 0.
    __device__ __forceinline__ void clearUnselected(Selection<Length> selected)
    {
        visitUnit<T>(image_.depth, [&](auto unit) {
            words_ = blend<decltype(unit), Length>(selected, words_, {});
        });
    }

    /// Stores only the selected elements, since another stream may be writing the others. The run
    /// must start on a multiple of 4 bytes.
    __device__ __forceinline__ void writeSelected(Selection<Length> selected, int x,
                                                  unsigned y) const
    {
        visitUnit<T>(image_.depth, [&](auto unit) {
            using Unit = decltype(unit);
            constexpr int kUnit = sizeof(Unit);
            constexpr int kPerWord = kUnit < 4 ? 4 / kUnit : 1;
            constexpr uint32_t kWholeWord = (1U << kPerWord) - 1;
            const auto units = sameBits<Array<Unit, Length>>(words_);
            uint8_t* address = image_.row(y) + x * kUnit;
#pragma unroll
            for (int first = 0; first < Length; first += kPerWord) {
                const uint32_t bits = static_cast<uint32_t>(selected >> first) & kWholeWord;
                const bool asWord = kPerWord > 1 && bits == kWholeWord;
                if (asWord)
                    store(address + first * kUnit, words_[first * kUnit / 4]);
#pragma unroll
                for (int i = 0; i < kPerWord; ++i) {
                    if (!asWord && (bits >> i & 1U) != 0)
                        store(address + (first + i) * kUnit, units[first + i]);
                }
            }
        });
    }

private:
    const Elements& image_;
    Words<kBytes> words_{};
};

} // namespace cv::warpcv::device
