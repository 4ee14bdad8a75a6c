declare module "fs-native-extensions" {
  /** Takes an exclusive lock that lasts until every copy of the descriptor is closed. False if another holds it. */
  export function tryLock(fd: number): boolean;
  export function waitForLock(fd: number): Promise<void>;
}
