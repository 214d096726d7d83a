// Clients of container engines, clusters and service managers.
import type { Catalogue } from "../description.js";
import { compose, docker } from "./docker.js";
import { helm, kubectl } from "./kubernetes.js";
import { journalctl, systemctl, terraform } from "./services.js";

export const CONTAINERS: Catalogue = {
  docker,
  podman: docker,
  nerdctl: docker,
  "docker-compose": compose,
  "podman-compose": compose,
  kubectl,
  helm,
  systemctl,
  journalctl,
  terraform,
  tofu: terraform,
};
