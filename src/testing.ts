export * from "@foreshell/testing";
