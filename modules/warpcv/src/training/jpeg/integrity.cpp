// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/integrity.hpp"

#include "training/jpeg/arithmetic_scan_checker.hpp"
#include "training/jpeg/huffman_scan_checker.hpp"
#include "training/jpeg/restart_intervals.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

template <class Checker>
Integrity checkScan(const Scan& scan, NonZeroMask* masks)
{
    const Checker checker(scan);
    RestartIntervals intervals(scan.codedData);
    std::vector<uint8_t> buffer(scan.codedData.length + kIntervalPadding);
    const int64_t mcusPerInterval = scan.restartInterval != 0 ? scan.restartInterval : scan.mcus;
    Integrity worst = Integrity::Whole;
    for (int64_t mcu = 0; mcu < scan.mcus && worst != Integrity::Truncated; mcu += mcusPerInterval)
        worst = std::max(worst, checker.checkInterval(intervals.copyNext(buffer.data()),
                                                      std::min(mcusPerInterval, scan.mcus - mcu),
                                                      masks != nullptr ? masks + mcu : nullptr));
    return worst;
}

} // namespace

Integrity checkIntegrity(const std::vector<Scan>& scans)
{
    std::array<std::vector<NonZeroMask>, kMaxComponents> masksOfComponents;
    Integrity worst = Integrity::Whole;
    for (const Scan& scan : scans) {
        if (scan.kind == Scan::Kind::Unknown)
            return Integrity::Irregular;
        NonZeroMask* masks = nullptr;
        // An AC scan has one component, and each of its MCUs is a block.
        if (scan.first != 0) {
            std::vector<NonZeroMask>& own = masksOfComponents[scan.components[0].index];
            own.resize(scan.mcus);
            masks = own.data();
        }
        worst = std::max(worst, scan.arithmetic ? checkScan<ArithmeticScanChecker>(scan, masks)
                                                : checkScan<HuffmanScanChecker>(scan, masks));
        if (worst == Integrity::Truncated)
            break;
    }
    return worst;
}

} // namespace cv::warpcv::detail
