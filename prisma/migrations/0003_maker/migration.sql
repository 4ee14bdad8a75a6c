-- AlterTable
ALTER TABLE "account_links" ADD COLUMN     "maker_id" INTEGER;
