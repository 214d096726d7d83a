export * from "@foreshell/lexer";
export * from "@foreshell/analysis";
export * from "@foreshell/detectors";
