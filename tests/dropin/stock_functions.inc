// SPDX-License-Identifier: Apache-2.0
// Every function that OpenCV 4.14's four headers declare.

// cudaarithm
FUNCTION(abs) FUNCTION(absdiff) FUNCTION(absdiffWithScalar) FUNCTION(absSum) FUNCTION(add)
FUNCTION(addWeighted) FUNCTION(addWithScalar) FUNCTION(bitwise_and)
FUNCTION(bitwise_and_with_scalar) FUNCTION(bitwise_not) FUNCTION(bitwise_or)
FUNCTION(bitwise_or_with_scalar) FUNCTION(bitwise_xor) FUNCTION(bitwise_xor_with_scalar)
FUNCTION(calcAbsSum) FUNCTION(calcNorm) FUNCTION(calcNormDiff) FUNCTION(calcSqrSum)
FUNCTION(calcSum) FUNCTION(cartToPolar) FUNCTION(compare) FUNCTION(compareWithScalar)
FUNCTION(copyMakeBorder) FUNCTION(countNonZero) FUNCTION(createConvolution) FUNCTION(createDFT)
FUNCTION(createLookUpTable) FUNCTION(dft) FUNCTION(divide) FUNCTION(divideWithScalar) FUNCTION(exp)
FUNCTION(findMinMax) FUNCTION(findMinMaxLoc) FUNCTION(flip) FUNCTION(gemm) FUNCTION(inRange)
FUNCTION(integral) FUNCTION(log) FUNCTION(lshift) FUNCTION(magnitude) FUNCTION(magnitudeSqr)
FUNCTION(max) FUNCTION(maxWithScalar) FUNCTION(meanStdDev) FUNCTION(merge) FUNCTION(min)
FUNCTION(minMax) FUNCTION(minMaxLoc) FUNCTION(minWithScalar) FUNCTION(mulAndScaleSpectrums)
FUNCTION(mulSpectrums) FUNCTION(multiply) FUNCTION(multiplyWithScalar) FUNCTION(norm)
FUNCTION(normalize) FUNCTION(phase) FUNCTION(polarToCart) FUNCTION(pow) FUNCTION(rectStdDev)
FUNCTION(reduce) FUNCTION(rshift) FUNCTION(scaleAdd) FUNCTION(split) FUNCTION(sqr)
FUNCTION(sqrIntegral) FUNCTION(sqrSum) FUNCTION(sqrt) FUNCTION(subtract)
FUNCTION(subtractWithScalar) FUNCTION(sum) FUNCTION(threshold) FUNCTION(transpose)

// cudafilters
FUNCTION(createBoxFilter) FUNCTION(createBoxMaxFilter) FUNCTION(createBoxMinFilter)
FUNCTION(createColumnSumFilter) FUNCTION(createDerivFilter) FUNCTION(createGaussianFilter)
FUNCTION(createLaplacianFilter) FUNCTION(createLinearFilter) FUNCTION(createMedianFilter)
FUNCTION(createMorphologyFilter) FUNCTION(createRowSumFilter) FUNCTION(createScharrFilter)
FUNCTION(createSeparableLinearFilter) FUNCTION(createSobelFilter)

// cudaimgproc
FUNCTION(alphaComp) FUNCTION(bilateralFilter) FUNCTION(blendLinear) FUNCTION(calcHist)
FUNCTION(connectedComponents) FUNCTION(convertSpatialMoments) FUNCTION(createCannyEdgeDetector)
FUNCTION(createCLAHE) FUNCTION(createGeneralizedHoughBallard) FUNCTION(createGeneralizedHoughGuil)
FUNCTION(createGoodFeaturesToTrackDetector) FUNCTION(createHarrisCorner)
FUNCTION(createHoughCirclesDetector) FUNCTION(createHoughLinesDetector)
FUNCTION(createHoughSegmentDetector) FUNCTION(createMinEigenValCorner)
FUNCTION(createTemplateMatching) FUNCTION(cvtColor) FUNCTION(demosaicing) FUNCTION(equalizeHist)
FUNCTION(evenLevels) FUNCTION(gammaCorrection) FUNCTION(histEven) FUNCTION(histRange)
FUNCTION(meanShiftFiltering) FUNCTION(meanShiftProc) FUNCTION(meanShiftSegmentation)
FUNCTION(moments) FUNCTION(numMoments) FUNCTION(spatialMoments) FUNCTION(swapChannels)

// cudawarping
FUNCTION(buildWarpAffineMaps) FUNCTION(buildWarpPerspectiveMaps) FUNCTION(pyrDown) FUNCTION(pyrUp)
FUNCTION(remap) FUNCTION(resize) FUNCTION(rotate) FUNCTION(warpAffine) FUNCTION(warpPerspective)
