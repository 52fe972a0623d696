"""mypy checks this against the stubs. It reports an ignored line that has no such error."""

import numpy as np
import warpcv

image = warpcv.GpuMat(np.zeros((4, 6, 3), np.uint8))
stream = warpcv.Stream()
param = warpcv.presets.torchvision(order="RGB").setMeanStd((0.5, 0.5, 0.5), 0.25)
param.borderValue = 114
blur = warpcv.createGaussianFilter(warpcv.CV_8UC3, -1, (3, 3), 1)
blob = warpcv.blobFromImagesWithParams([image, blur.apply(image)], param, stream=stream)
score: float = warpcv.decodeDetections(blob).download(0)[0].score
warpcv.resize(np.zeros((4, 6)), (3, 2), interpolation=warpcv.INTER_AREA)

warpcv.resize("photo.jpg", (3, 2))  # type: ignore[arg-type]
warpcv.flip(image)  # type: ignore[call-arg]
warpcv.flip(image, 0, stream="default")  # type: ignore[arg-type]
warpcv.resise(image, (3, 2))  # type: ignore[attr-defined]
